import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Customer } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { parsePhone } from '@/shared/forms/phone';
import { checkContact } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { ButtonLink } from '@/shared/ui/Button';
import { Notice } from '@/shared/ui/Notice';
import { Panel } from '@/shared/ui/Panel';
import { useEditedCustomerStore } from './editedCustomerStore';

export function ContactEditor({ customer }: { customer: Versioned<Customer> }): ReactNode {
  const { phoneHolder, update } = useEditedCustomerStore();
  const navigate = useNavigate();
  const form = useEditForm({
    draft: `customer ${customer.id}`,
    saved: { name: customer.name, phone: customer.phone, email: customer.email ?? '' },
    etag: customer.etag,
    labels: { name: 'Nombre', phone: 'Teléfono', email: 'Email' },
    validate: (contact) => checkContact(contact, 'El nombre del cliente es requerido.'),
    save: (changes, version) => update({ ...customer, ...version }, changes),
    onDone: () => navigate('/app/dashboard'),
  });
  const cancel = (
    <ButtonLink to="/app/dashboard" variant="secondary" onClick={form.reset}>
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
