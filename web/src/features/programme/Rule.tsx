import type { ReactNode } from 'react';
import type { FormState } from '@/shared/forms/useForm';
import { Switch } from '@/shared/ui/controls/Switch';
import { Note } from '@/shared/ui/layout/Layout';
import type { Draft } from './draft';
import styles from './Programme.module.css';

export interface RuleProps {
  form: FormState<Draft>;
}

export const RULE_NAMES: Record<keyof Draft, string> = {
  stampsPerReward: 'Sellos para llenarla',
  milestones: 'Regalos a medio camino',
  welcomeGift: 'Regalo de bienvenida',
  birthdayGift: 'Regalo de cumpleaños',
  bonuses: 'Días de más sellos',
  centavosPerStamp: 'Sellos según la compra',
  expiryMonths: 'Vencimiento',
};

interface RuleFrameProps {
  name: keyof Draft;
  /** What it could say, shown while it is off. */
  example: string;
  isOn: boolean;
  onToggle: (isOn: boolean) => void;
  children: ReactNode;
}

/** A rule's name and switch, and its fields while it is on. */
export function Rule({ name, example, isOn, onToggle, children }: RuleFrameProps): ReactNode {
  const label = RULE_NAMES[name];
  return (
    <div className={styles.rule}>
      <div className={styles.ruleHeading}>
        <div>
          <h3>{label}</h3>
          {!isOn && <Note>Por ejemplo: {example}.</Note>}
        </div>
        <Switch label={label} stateLabel={isOn ? 'Sí' : 'No'} isOn={isOn} onChange={onToggle} />
      </div>
      {isOn && children}
    </div>
  );
}

/** What the fields under it add up to. */
export function Sentence({ children }: { children: string }): ReactNode {
  return <p className={styles.sentence}>{children}</p>;
}

/** Stands for a gift's name until it has one. */
export function nameOrBlank(typed: string): string {
  return typed.trim() || '…';
}
