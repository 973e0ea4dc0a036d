import type { ReactNode } from 'react';
import { failureOf } from '@/shared/api/failure';
import type { Customer } from '@/shared/api/types';
import { findByPhone } from '@/shared/customers/calls';
import { Form } from '@/shared/forms/Form';
import { PhoneField } from '@/shared/forms/fields';
import { formatPhone, parsePhone } from '@/shared/forms/phone';
import { checkPhone } from '@/shared/forms/rules';
import { CALLED_OFF, type Submitted, useForm } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { ask } from '@/shared/ui/dialogs/Questions';
import { moveStamp } from './sender';
import type { QueuedStamp } from './stampQueue';

export function MoveStampDialog({
  stamp,
  onClose,
}: {
  stamp: QueuedStamp;
  onClose: () => void;
}): ReactNode {
  const form = useForm({
    initial: { phone: stamp.phone ?? '' },
    validate: ({ phone }) => ({ phone: checkPhone(phone) }),
    submit: ({ phone }) => moveToPhone(stamp, phone),
    onDone: onClose,
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );
  return (
    <Dialog title="¿De quién era este sello?" onClose={onClose}>
      <Form
        form={form}
        submitLabel="Buscar su tarjeta"
        busyLabel="Buscando..."
        secondaryAction={cancel}
      >
        <PhoneField autoComplete="off" {...form.field('phone')} />
      </Form>
    </Dialog>
  );
}

/** Gives a refused stamp to the card of another phone, once the cashier has seen whose it is. */
export async function moveToPhone(
  stamp: QueuedStamp,
  typed: string,
  onMoved?: (customer: Customer) => void,
): Submitted {
  const { data, error } = await findByPhone(parsePhone(typed) ?? '');
  if (error) return failureOf(error, 'Ocurrió un error al buscar.');
  const message = 'Ese teléfono tampoco tiene tarjeta.';
  if (!data) return { message, fields: { phone: message } };
  const isAgreed = await ask({
    title: `¿Darle el sello a ${data.name}?`,
    details: [`Es la tarjeta del ${formatPhone(data.phone)}.`],
    confirmLabel: 'Sí, darle el sello',
  });
  if (!isAgreed) return CALLED_OFF;
  onMoved?.(data);
  moveStamp(stamp, data);
  return undefined;
}
