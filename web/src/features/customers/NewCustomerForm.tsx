import type { ReactNode } from 'react';
import { BirthdayField, checkBirthday } from '@/shared/forms/BirthdayField';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { PrivacyConsent } from '@/shared/forms/PrivacyConsent';
import { type Contact, checkContact, type FieldError } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { Panel } from '@/shared/ui/layout/Panel';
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

  const form = useForm({
    // A form that a search has begun to fill in is about someone else than the draft.
    draft: `new customer ${Object.values(initial).join('')}`,
    initial: { ...initial, birthday: '', stamps: '', acceptsPromotions: false },
    validate: (values) => ({
      ...checkContact(values, 'El nombre del cliente es requerido.'),
      birthday: checkBirthday(values.birthday),
      stamps: checkOpeningBalance(values.stamps),
    }),
    submit: (values) => enrol({ ...values, stamps: Number(values.stamps) }),
    onDone: ({ name, stamps }) => onEnrolled({ name, stamps: Number(stamps) }),
  });
  const another = (
    <Button
      variant="secondary"
      isBusy={form.isSubmitting}
      onClick={(event) => form.submitFrom(event.currentTarget, onAnother)}
    >
      Guardar y agregar otro
    </Button>
  );

  return (
    <Panel>
      <Form form={form} submitLabel="Registrar Cliente" secondaryAction={another}>
        <ContactFields field={form.field} autoFocus={autoFocus} />
        {business.program.birthdayGift && <BirthdayField {...form.field('birthday')} />}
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
