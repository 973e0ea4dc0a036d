import type { ReactNode } from 'react';
import type { Bonus } from '@/shared/api/types';
import { tellBonus, tellMultiplier } from '@/shared/programme/sentences';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { TextField } from '@/shared/ui/controls/Field';
import { Note } from '@/shared/ui/layout/Layout';
import { checkBonus, checkDays, checkHours } from './checks';
import { packBonuses, unpackBonuses } from './draft';
import { NumberSelect } from './NumberSelect';
import styles from './Programme.module.css';
import { Rule, type RuleProps } from './Rule';
import { RuleList } from './RuleList';
import { WeekdayPicker } from './WeekdayPicker';

const MOST_BONUSES = 10;
const MULTIPLIERS = [2, 5] as const;
const ALL_DAY = { from: null, to: null };
const AFTERNOON = { from: '16:00', to: '18:00' };
const DOUBLE_TUESDAYS: Bonus = { weekdays: [2], ...ALL_DAY, multiplier: 2 };

export function BonusRule({ form }: RuleProps): ReactNode {
  const bonuses = unpackBonuses(form.values.bonuses);
  const change = (list: Bonus[]): void => form.change({ bonuses: packBonuses(list) });

  function toggle(isOn: boolean): void {
    const saved = unpackBonuses(form.edits.bonuses?.from ?? '[]');
    if (!isOn) change([]);
    else change(saved.length > 0 ? saved : [DOUBLE_TUESDAYS]);
  }

  return (
    <Rule
      name="bonuses"
      example="doble sello los martes"
      isOn={bonuses.length > 0}
      onToggle={toggle}
    >
      <Note>Con la hora de tu negocio. Si dos coinciden, cuenta el más alto.</Note>
      <RuleList
        noun="horario"
        items={bonuses}
        most={MOST_BONUSES}
        refusal={bonuses.some(checkBonus) ? undefined : form.field('bonuses').error}
        tell={(bonus) =>
          checkBonus(bonus) ? `${tellMultiplier(bonus.multiplier)}…` : tellBonus(bonus)
        }
        makeItem={() => ({ ...DOUBLE_TUESDAYS, weekdays: [] })}
        onChange={change}
      >
        {(bonus, edit) => (
          <BonusFields
            bonus={bonus}
            isTried={Boolean(form.field('bonuses').error)}
            onChange={edit}
          />
        )}
      </RuleList>
    </Rule>
  );
}

interface BonusFieldsProps {
  bonus: Bonus;
  /** Whether saving was tried, after which the fields say what is wrong. */
  isTried: boolean;
  onChange: (changes: Partial<Bonus>) => void;
}

function BonusFields({ bonus, isTried, onChange }: BonusFieldsProps): ReactNode {
  const isAllDay = bonus.from === null && bonus.to === null;
  return (
    <>
      <WeekdayPicker
        weekdays={bonus.weekdays}
        error={isTried ? checkDays(bonus) : undefined}
        onChange={(weekdays) => onChange({ weekdays })}
      />
      <NumberSelect
        label="Cuántos"
        range={MULTIPLIERS}
        tell={tellMultiplier}
        value={bonus.multiplier}
        onChange={(multiplier) => onChange({ multiplier })}
      />
      <Checkbox isChecked={isAllDay} onChange={(isOn) => onChange(isOn ? ALL_DAY : AFTERNOON)}>
        Todo el día
      </Checkbox>
      {!isAllDay && (
        <div className={styles.hours}>
          <TextField
            label="Desde"
            type="time"
            value={bonus.from ?? ''}
            onChange={({ target }) => onChange({ from: target.value })}
          />
          <TextField
            label="Hasta"
            type="time"
            value={bonus.to ?? ''}
            error={isTried ? checkHours(bonus) : undefined}
            onChange={({ target }) => onChange({ to: target.value })}
          />
        </div>
      )}
    </>
  );
}
