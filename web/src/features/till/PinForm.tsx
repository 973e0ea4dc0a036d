import { type ReactNode, useEffect, useRef } from 'react';
import type { StaffName, TillSession } from '@/shared/api/types';
import { checkPin, LONGEST_PIN } from '@/shared/branches/pin';
import { useForm } from '@/shared/forms/useForm';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { Keypad } from './Keypad';
import styles from './Shift.module.css';
import { startShift } from './shifts';
import tillStyles from './TillPage.module.css';

interface PinFormProps {
  till: TillSession;
  person: StaffName;
  /** The way out for someone who is not that person. */
  onCancel: () => void;
}

export function PinForm({ till, person, onCancel }: PinFormProps): ReactNode {
  const isOnScreen = useIsOnScreen();
  const input = useRef<HTMLInputElement>(null);
  const form = useForm({
    initial: { pin: '' },
    validate: (values) => ({ pin: checkPin(values.pin) }),
    async submit(values) {
      const failure = await startShift(till, person, values.pin, isOnScreen);
      // The next try starts from an empty field, and is not scolded for being unfinished.
      if (failure) form.reset();
      return failure && { ...failure, fields: undefined };
    },
  });
  const { pin } = form.values;
  const binding = form.field('pin');
  const { failure } = form;
  const refusal = failure && [failure.message, failure.cause].join(' ').trim();

  useEffect(() => {
    // A keyboard types the PIN wherever the focus is.
    const catchTyping = ({ key }: KeyboardEvent): void => {
      if (/^\d$|^Backspace$/.test(key)) input.current?.focus();
    };
    window.addEventListener('keydown', catchTyping, { capture: true });
    input.current?.focus();
    return () => window.removeEventListener('keydown', catchTyping, { capture: true });
  }, []);

  function type(text: string): void {
    if (!form.isSubmitting) form.change({ pin: text });
  }

  return (
    <form className={styles.pin} noValidate onSubmit={form.onSubmit}>
      {/* As a one-time code, the shared tablet's browser has no reason to remember it. */}
      <TextField
        {...binding}
        ref={input}
        label="PIN"
        isLabelHidden
        placeholder="Tu PIN"
        hint="De 4 a 6 dígitos."
        inputMode="none"
        type="password"
        autoComplete="one-time-code"
        error={binding.error ?? refusal}
        onChange={({ target }) => type(target.value)}
      />
      <Keypad
        clearLabel="Borrar el PIN"
        deleteLabel="Borrar un dígito del PIN"
        onDigit={(digit) => type((pin + digit).slice(0, LONGEST_PIN))}
        onClear={() => type('')}
        onDelete={() => type(pin.slice(0, -1))}
      />
      <div className={tillStyles.pair}>
        <Button size="large" variant="secondary" onClick={onCancel}>
          No soy yo
        </Button>
        <Button type="submit" size="large" isBusy={form.isSubmitting}>
          {form.isSubmitting ? 'Entrando...' : 'Entrar'}
        </Button>
      </div>
    </form>
  );
}
