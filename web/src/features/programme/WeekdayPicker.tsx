import { type ReactNode, useId } from 'react';
import { WEEKDAYS } from '@/shared/programme/sentences';
import styles from './WeekdayPicker.module.css';

interface WeekdayPickerProps {
  /** Monday is 1. */
  weekdays: number[];
  error: string | undefined;
  onChange: (weekdays: number[]) => void;
}

export function WeekdayPicker({ weekdays, error, onChange }: WeekdayPickerProps): ReactNode {
  const errorId = useId();
  const toggle = (day: number): void =>
    onChange(weekdays.includes(day) ? weekdays.filter((each) => each !== day) : [...weekdays, day]);
  return (
    <fieldset className={styles.picker}>
      <legend>Qué días</legend>
      <div>
        {WEEKDAYS.map((name, index) => (
          <label key={name}>
            <input
              type="checkbox"
              aria-label={name}
              aria-invalid={Boolean(error)}
              aria-describedby={error && errorId}
              checked={weekdays.includes(index + 1)}
              onChange={() => toggle(index + 1)}
            />
            <span aria-hidden="true">{name.slice(0, 3)}</span>
          </label>
        ))}
      </div>
      {error && (
        <p id={errorId} role="alert">
          {error}
        </p>
      )}
    </fieldset>
  );
}
