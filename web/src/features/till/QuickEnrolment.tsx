import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { PrivacyConsent } from '@/shared/forms/PrivacyConsent';
import { checkContact } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/Button';
import { Panel } from '@/shared/ui/Panel';
import { useTillStore } from './tillStore';

export function QuickEnrolment({ phone }: { phone: string }): ReactNode {
  const { business } = useWorkspace();
  const { enrol, next } = useTillStore();
  const form = useForm({
    initial: { name: '', phone, email: '', acceptsPromotions: false },
    validate: (contact) => checkContact(contact, 'El nombre del cliente es requerido.'),
    submit: enrol,
  });
  const cancel = (
    <Button variant="secondary" onClick={next}>
      Cancelar
    </Button>
  );
  return (
    <Panel title="Este número aún no tiene tarjeta">
      <Form form={form} submitLabel="Registrar" secondaryAction={cancel}>
        <ContactFields field={form.field} autoFocus />
        <PrivacyConsent
          business={business}
          isAccepted={form.values.acceptsPromotions}
          onChange={form.change}
        />
      </Form>
    </Panel>
  );
}
