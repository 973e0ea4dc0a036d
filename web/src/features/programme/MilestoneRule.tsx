import type { ReactNode } from 'react';
import type { Milestone } from '@/shared/api/types';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { isAsleep } from '@/shared/programme/rules';
import { tellMilestone } from '@/shared/programme/sentences';
import { TextField } from '@/shared/ui/controls/Field';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { checkGift } from './checks';
import { packMilestones, unpackMilestones } from './draft';
import { NumberSelect } from './NumberSelect';
import styles from './Programme.module.css';
import { nameOrBlank, Rule, type RuleProps } from './Rule';
import { RuleList } from './RuleList';

const MOST_MILESTONES = 3;
const COUNTS = [1, 29] as const;

export function MilestoneRule({ form }: RuleProps): ReactNode {
  const goal = form.values.stampsPerReward;
  const milestones = unpackMilestones(form.values.milestones);
  const taken = milestones.map(({ stamps }) => stamps);
  const { error } = form.field('milestones');
  const change = (list: Milestone[]): void => form.change({ milestones: packMilestones(list) });

  function makeMilestone(): Milestone {
    const halfway = Math.floor(goal / 2);
    const choices = [halfway, Math.ceil(halfway / 2), goal - 1, 1, 2, 3];
    return { stamps: choices.find((each) => !taken.includes(each)) ?? halfway, reward: '' };
  }

  function toggle(isOn: boolean): void {
    const saved = unpackMilestones(form.edits.milestones?.from ?? '[]');
    if (!isOn) change([]);
    else change(saved.length > 0 ? saved : [makeMilestone()]);
  }

  return (
    <Rule
      name="milestones"
      example="un café a los 6 sellos"
      isOn={milestones.length > 0}
      onToggle={toggle}
    >
      <Note>
        Se ganan en cada tarjeta, sin gastar sellos. Quien ya pasó ese punto lo gana en la
        siguiente.
      </Note>
      <RuleList
        noun="regalo"
        items={milestones}
        most={MOST_MILESTONES}
        refusal={milestones.some(({ reward }) => checkGift(reward)) ? undefined : error}
        tell={({ stamps, reward }) => tellMilestone({ stamps, reward: nameOrBlank(reward) })}
        makeItem={makeMilestone}
        onChange={change}
      >
        {(milestone, edit) => (
          <>
            <div className={styles.milestone}>
              <TextField
                label="Qué regalas"
                placeholder="Un café"
                autoComplete="off"
                maxLength={MAX_LENGTH.name}
                value={milestone.reward}
                error={error && checkGift(milestone.reward)}
                onChange={({ target }) => edit({ reward: target.value })}
              />
              <NumberSelect
                label="Al sello"
                range={COUNTS}
                taken={taken}
                value={milestone.stamps}
                onChange={(stamps) => edit({ stamps })}
              />
            </div>
            {isAsleep(milestone, goal) && (
              <Notice tone="alert">
                Este regalo queda en pausa: tu tarjeta se llena con {goal} sellos. Ponlo antes del{' '}
                {goal} para que se entregue.
              </Notice>
            )}
          </>
        )}
      </RuleList>
    </Rule>
  );
}
