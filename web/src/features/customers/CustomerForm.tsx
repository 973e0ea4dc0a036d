import type { ReactNode } from 'react';
import type { Failure } from '@/shared/api/failure';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { type Contact, checkContact } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { ButtonLink } from '@/shared/ui/Button';
import { Panel } from '@/shared/ui/Panel';

interface CustomerFormProps {
  initial: Contact;
  submitLabel: string;
  submit: (contact: Contact) => Promise<Failure | undefined>;
}

export function CustomerForm({ initial, submitLabel, submit }: CustomerFormProps): ReactNode {
  const form = useForm({
    initial,
    validate: (contact) => checkContact(contact, 'El nombre del cliente es requerido.'),
    submit,
  });
  const cancel = (
    <ButtonLink to="/app/dashboard" variant="secondary">
      Cancelar
    </ButtonLink>
  );
  return (
    <Panel>
      <Form form={form} submitLabel={submitLabel} secondaryAction={cancel}>
        <ContactFields field={form.field} />
      </Form>
    </Panel>
  );
}
