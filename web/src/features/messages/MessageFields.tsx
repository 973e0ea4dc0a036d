import { UserRound } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { MAX_LENGTH } from '@/shared/forms/rules';
import type { FormState } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/controls/Button';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { Field, TextField } from '@/shared/ui/controls/Field';
import { Actions } from '@/shared/ui/layout/Layout';
import { type Draft, lengthOf, MAX_MESSAGE_LENGTH, NAME_MARK } from './draft';
import styles from './Messages.module.css';

export function MessageFields({ form }: { form: FormState<Draft> }): ReactNode {
  const { error, ...binding } = form.field('message');
  const { message, hasGift } = form.values;
  const box = useRef<HTMLTextAreaElement>(null);

  /** A phone's keyboard hides the braces. */
  function insertName(): void {
    if (!box.current) return;
    const { selectionStart: start, selectionEnd: end } = box.current;
    flushSync(() =>
      form.change({ message: message.slice(0, start) + NAME_MARK + message.slice(end) }),
    );
    box.current.focus();
    box.current.setSelectionRange(start + NAME_MARK.length, start + NAME_MARK.length);
  }

  return (
    <>
      <div className={styles.message}>
        <Field
          label="Mensaje"
          hint={`${lengthOf(message)} de ${MAX_MESSAGE_LENGTH} caracteres. ${NAME_MARK} se cambia por el de cada quien.`}
          error={error}
        >
          {(control) => (
            <textarea
              ref={box}
              rows={4}
              placeholder="Este viernes, 2×1 en todo el café."
              {...control}
              {...binding}
            />
          )}
        </Field>
        <Actions>
          <Button variant="secondary" icon={UserRound} onClick={insertName}>
            Poner su nombre
          </Button>
        </Actions>
      </div>
      <Checkbox isChecked={hasGift} onChange={(is) => form.change({ hasGift: is })}>
        Incluir un regalo
      </Checkbox>
      {hasGift && (
        <>
          <TextField
            label="Regalo"
            placeholder="Un café de olla"
            hint="Aparece en su tarjeta al enviarle el mensaje, y se canjea en la Caja."
            maxLength={MAX_LENGTH.name}
            autoComplete="off"
            {...form.field('gift')}
          />
          <TextField
            label="Días para usarlo"
            hint="De 1 a 90."
            inputMode="numeric"
            autoComplete="off"
            {...form.field('giftDays')}
          />
        </>
      )}
    </>
  );
}
