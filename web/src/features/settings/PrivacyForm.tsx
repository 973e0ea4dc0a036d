import type { ReactNode } from 'react';
import type { Business } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { Form } from '@/shared/forms/Form';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { useSettingsStore } from './settingsStore';

export function PrivacyForm({ business }: { business: Versioned<Business> }): ReactNode {
  const { slug, address, privacyContact } = business;
  const changeBusiness = useSettingsStore((state) => state.changeBusiness);
  const form = useEditForm({
    draft: 'privacy',
    saved: { address, privacyContact },
    etag: business.etag,
    labels: { address: 'Domicilio', privacyContact: 'Contacto de privacidad' },
    save: changeBusiness,
  });
  const view = (
    <ButtonLink to={`/privacidad/${slug}`} target="_blank" variant="secondary">
      Ver mi aviso
    </ButtonLink>
  );
  return (
    <Form form={form} submitLabel="Guardar Aviso" secondaryAction={view}>
      <TextField
        label="Domicilio del Negocio"
        autoComplete="street-address"
        maxLength={MAX_LENGTH.sentence}
        {...form.field('address')}
      />
      <TextField
        label="Contacto de Privacidad"
        hint="El email o teléfono al que pueden pedirte sus datos. Es público."
        maxLength={MAX_LENGTH.sentence}
        {...form.field('privacyContact')}
      />
    </Form>
  );
}
