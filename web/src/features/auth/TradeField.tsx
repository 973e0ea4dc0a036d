import { type ReactNode, useId } from 'react';
import { namesIn } from '@/shared/forms/useForm';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './TradeField.module.css';
import { TRADES, type Trade } from './trades';

interface TradeFieldProps {
  trade: Trade;
  onChange: (trade: Trade) => void;
}

export function TradeField({ trade, onChange }: TradeFieldProps): ReactNode {
  const group = useId();
  const { card } = TRADES[trade];
  return (
    <fieldset className={styles.field}>
      <legend>¿Qué tipo de negocio es?</legend>
      <div className={styles.trades}>
        {namesIn<typeof TRADES>(TRADES).map((each) => (
          <label key={each}>
            <input
              type="radio"
              name={group}
              checked={each === trade}
              onChange={() => onChange(each)}
            />
            <span>{TRADES[each].label}</span>
          </label>
        ))}
      </div>
      {/* The reward is public from the first minute, so she reads it before it is promised. */}
      <div aria-live="polite">
        <Note>
          Con {card.stampsPerReward} sellos: <strong>{card.reward}</strong>. Puedes cambiarlo
          después.
        </Note>
      </div>
    </fieldset>
  );
}
