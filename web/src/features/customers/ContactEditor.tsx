import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Customer } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { formatBirthday } from '@/shared/customers/birthday';
import { BirthdayField, checkBirthday } from '@/shared/forms/BirthdayField';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { parsePhone } from '@/shared/forms/phone';
import { checkContact } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Panel } from '@/shared/ui/layout/Panel';
import { useEditedCustomerStore } from './editedCustomerStore';

export function ContactEditor({ customer }: { customer: Versioned<Customer> }): ReactNode {
  const { phoneHolder, update } = useEditedCustomerStore();
  const { birthdayGift } = useWorkspace().business.program;
  const navigate = useNavigate();
  const form = useEditForm({
    draft: `customer ${customer.id}`,
    saved: {
      name: customer.name,
      phone: customer.phone,
      email: customer.email ?? '',
      birthday: customer.birthday ?? '',
    },
    etag: customer.etag,
    labels: { name: 'Nombre', phone: 'Teléfono', email: 'Email', birthday: 'Cumpleaños' },
    tell: (name, value = '') => (name === 'birthday' && value ? formatBirthday(value) : value),
    validate: (values) => ({
      ...checkContact(values, 'El nombre del cliente es requerido.'),
      birthday: checkBirthday(values.birthday),
    }),
    save: (changes, version) => update({ ...customer, ...version }, changes),
    onDone: () => navigate('/app/dashboard'),
  });
  const typedPhone = parsePhone(form.values.phone);
  const cancel = (
    <ButtonLink to="/app/dashboard" variant="secondary" onClick={form.reset}>
      Cancelar
    </ButtonLink>
  );

  return (
    <Panel>
      <Form form={form} submitLabel="Guardar Cambios" secondaryAction={cancel}>
        <ContactFields field={form.field} />
        {(birthdayGift || customer.birthday) && <BirthdayField {...form.field('birthday')} />}
        {typedPhone && typedPhone !== customer.phone && (
          <Notice tone="info">
            Con otro teléfono necesitará un enlace nuevo: el anterior deja de abrir su historial y
            sus regalos, y terminan sus avisos y sus pases de Wallet. Al guardar podrás pasárselo.
          </Notice>
        )}
        {phoneHolder && phoneHolder.phone === typedPhone && (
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
