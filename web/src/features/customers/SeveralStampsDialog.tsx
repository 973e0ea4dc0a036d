import { Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Customer } from '@/shared/api/types';
import { useMayBeHeld } from '@/shared/customers/useMayBeHeld';
import { countOf } from '@/shared/format/text';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import { MOST_STAMPS_A_VISIT } from '@/shared/programme/rules';
import { tellMultiplier } from '@/shared/programme/sentences';
import { useMultiplier } from '@/shared/programme/useMultiplier';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Note } from '@/shared/ui/layout/Layout';
import { useCustomersStore } from './customersStore';
import styles from './SeveralStampsDialog.module.css';

export function SeveralStampsDialog({
  customer,
  onClose,
}: {
  customer: Customer;
  onClose: () => void;
}): ReactNode {
  const addStamps = useCustomersStore((state) => state.addStamps);
  const multiplier = useMultiplier();
  const mayBeHeld = useMayBeHeld();
  const form = useForm({
    initial: { quantity: '1' },
    validate: (values) => ({
      quantity:
        quantityOf(values.quantity) > MOST_STAMPS_A_VISIT
          ? `Puedes dar hasta ${MOST_STAMPS_A_VISIT} sellos a la vez.`
          : undefined,
    }),
    async submit(values) {
      await addStamps(customer, quantityOf(values.quantity));
      onClose();
      return undefined;
    },
  });
  const quantity = quantityOf(form.values.quantity);
  const bonus = multiplier > 1 ? `, por el ${tellMultiplier(multiplier).toLowerCase()}` : '';
  const step = (by: number): void =>
    form.change({ quantity: String(Math.min(Math.max(quantity + by, 1), MOST_STAMPS_A_VISIT)) });

  return (
    <Dialog title={`Sellos para ${customer.name}`} onClose={onClose}>
      <Form
        form={form}
        submitLabel={`Dar ${countOf(quantity * multiplier, 'sello')}`}
        secondaryAction={
          <Button variant="secondary" onClick={onClose}>
            Cancelar
          </Button>
        }
      >
        <div className={styles.stepper} data-repeatable>
          <Button
            variant="secondary"
            icon={Minus}
            aria-label="Uno menos"
            onClick={() => step(-1)}
          />
          <TextField
            label="Cantidad de sellos"
            isLabelHidden
            type="number"
            inputMode="numeric"
            min={1}
            max={MOST_STAMPS_A_VISIT}
            hint={`Tiene ${customer.stamps} y quedará con ${customer.stamps + quantity * multiplier}${bonus}.`}
            {...form.field('quantity')}
          />
          <Button variant="secondary" icon={Plus} aria-label="Uno más" onClick={() => step(1)} />
        </div>
        {mayBeHeld && (
          <Note>Si pasa del límite para cajeros, esperará la aprobación del dueño.</Note>
        )}
      </Form>
    </Dialog>
  );
}

/** Anything missing or below one means one. */
function quantityOf(typed: string): number {
  return Math.max(Math.trunc(Number(typed)) || 1, 1);
}
