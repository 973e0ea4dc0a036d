import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Customer } from '@/shared/api/types';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { parsePhone } from '@/shared/forms/phone';
import { checkContact } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { ButtonLink } from '@/shared/ui/Button';
import { Notice } from '@/shared/ui/Notice';
import { Panel } from '@/shared/ui/Panel';
import { useCustomersStore } from './customersStore';

export function ContactEditor({ customer }: { customer: Customer }): ReactNode {
  const { phoneHolder, update } = useCustomersStore();
  const navigate = useNavigate();
  const form = useForm({
    initial: { name: customer.name, phone: customer.phone, email: customer.email ?? '' },
    validate: (contact) => checkContact(contact, 'El nombre del cliente es requerido.'),
    async submit(contact) {
      const failure = await update(customer, contact);
      if (!failure) navigate('/app/dashboard');
      return failure;
    },
  });
  const cancel = (
    <ButtonLink to="/app/dashboard" variant="secondary">
      Cancelar
    </ButtonLink>
  );

  return (
    <Panel>
      <Form form={form} submitLabel="Guardar Cambios" secondaryAction={cancel}>
        <ContactFields field={form.field} />
        {phoneHolder && phoneHolder.phone === parsePhone(form.values.phone) && (
          <Notice tone="info">
            <p>
              Ese número es de {phoneHolder.name}. ¿Es la misma persona?{' '}
              <Link to={`/app/fusionar/${phoneHolder.id}?con=${customer.id}`}>
                Unir sus tarjetas
              </Link>
            </p>
          </Notice>
        )}
      </Form>
    </Panel>
  );
}
