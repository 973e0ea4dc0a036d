import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { PrivacyConsent } from '@/shared/forms/PrivacyConsent';
import { type Contact, checkContact, type FieldError } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/Button';
import { TextField } from '@/shared/ui/Field';
import { Panel } from '@/shared/ui/Panel';
import { useCustomersStore } from './customersStore';

const MAX_OPENING_BALANCE = 10_000;

export interface Enrolled {
  name: string;
  stamps: number;
}

interface NewCustomerFormProps {
  initial: Contact;
  autoFocus: boolean;
  onEnrolled: (enrolled: Enrolled) => void;
  /** Called instead, when there are more to copy from a notebook. */
  onAnother: () => void;
}

export function NewCustomerForm({
  initial,
  autoFocus,
  onEnrolled,
  onAnother,
}: NewCustomerFormProps): ReactNode {
  const { business, role } = useWorkspace();
  const enrol = useCustomersStore((state) => state.enrol);

  const saveThen = (next: (enrolled: Enrolled) => void) => async (values: typeof blank) => {
    const enrolment = { ...values, stamps: Number(values.stamps) };
    const failure = await enrol(enrolment);
    if (!failure) next(enrolment);
    return failure;
  };
  const blank = { ...initial, stamps: '', acceptsPromotions: false };
  const form = useForm({
    initial: blank,
    validate: (values) => ({
      ...checkContact(values, 'El nombre del cliente es requerido.'),
      stamps: checkOpeningBalance(values.stamps),
    }),
    submit: saveThen(onEnrolled),
  });
  const another = (
    <Button
      variant="secondary"
      isBusy={form.isSubmitting}
      onClick={(event) => form.submitFrom(event.currentTarget, saveThen(onAnother))}
    >
      Guardar y agregar otro
    </Button>
  );

  return (
    <Panel>
      <Form form={form} submitLabel="Registrar Cliente" secondaryAction={another}>
        <ContactFields field={form.field} autoFocus={autoFocus} />
        {role === 'owner' && (
          <TextField
            label="Sellos que ya tiene"
            hint="Si viene de tu libreta o de una tarjeta de papel."
            inputMode="numeric"
            placeholder="0"
            autoComplete="off"
            {...form.field('stamps')}
          />
        )}
        <PrivacyConsent
          business={business}
          isAccepted={form.values.acceptsPromotions}
          onChange={form.change}
        />
      </Form>
    </Panel>
  );
}

function checkOpeningBalance(typed: string): FieldError {
  const isValid = /^\d*$/.test(typed.trim()) && Number(typed) <= MAX_OPENING_BALANCE;
  return isValid ? undefined : `Escribe un número entero de 0 a ${MAX_OPENING_BALANCE}.`;
}
