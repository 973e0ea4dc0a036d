import type { ReactNode } from 'react';
import type { ApiKey, KeyAccess } from '@/shared/api/types';
import { openBranches } from '@/shared/branches/openBranches';
import { FormDialog } from '@/shared/forms/FormDialog';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { hostOf } from '@/shared/integrations/calls';
import { ACCESS_NAMES } from '@/shared/session/roles';
import { useWorkspace } from '@/shared/session/workspace';
import { Choice } from '@/shared/ui/controls/Choice';
import { SelectField, TextField } from '@/shared/ui/controls/Field';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { type KeyDetails, useKeysStore } from './keysStore';
import { tellLastUse } from './sentences';
import { useWebhooksStore } from './webhooksStore';

const ACCESS_MEANINGS: [KeyAccess, string][] = [
  ['serve', 'Para un punto de venta: registra clientes y ventas, sella y canjea.'],
  ['read', 'Ve y descarga tus clientes, tu historial y tus métricas. No cambia nada.'],
  ['manage', 'Casi todo, hasta eliminar clientes. No maneja tu equipo ni tus claves.'],
];
const ACCESS_OPTIONS = ACCESS_MEANINGS.map(([value, description]) => ({
  value,
  label: ACCESS_NAMES[value],
  description,
}));

export function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useKeysStore((state) => state.create);
  const branches = openBranches(useWorkspace().business);
  const form = useForm<KeyDetails>({
    initial: { name: '', access: 'serve', branchId: '' },
    validate: ({ name }) => ({ name: checkRequired(name, 'El nombre de la clave es requerido.') }),
    submit: create,
    onDone: onClose,
  });
  return (
    <FormDialog title="Nueva clave" form={form} submitLabel="Crear clave" onClose={onClose}>
      <TextField
        label="Nombre de la clave"
        placeholder="Punto de venta"
        hint="Así aparecerá en el historial."
        autoComplete="off"
        maxLength={MAX_LENGTH.name}
        {...form.field('name')}
      />
      <Choice
        legend="Qué puede hacer"
        options={ACCESS_OPTIONS}
        value={form.values.access}
        onChange={(access) => form.change({ access })}
      />
      {branches.length > 0 && (
        <SelectField
          label="Sucursal"
          hint="Si eliges una, sus sellos y canjes se anotan ahí."
          {...form.field('branchId')}
        >
          <option value="">Cualquiera</option>
          {branches.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
    </FormDialog>
  );
}

interface RevokeKeyDialogProps {
  apiKey: ApiKey;
  onClose: () => void;
}

export function RevokeKeyDialog({ apiKey, onClose }: RevokeKeyDialogProps): ReactNode {
  const { business } = useWorkspace();
  const revoke = useKeysStore((state) => state.revoke);
  const webhooks = useWebhooksStore((state) => state.webhooks.value?.items) ?? [];
  const itsOwn = webhooks.filter(({ createdBy, isOn }) => isOn && createdBy === apiKey.id);
  return (
    <ConfirmDialog
      title={`¿Revocar «${apiKey.name}»?`}
      confirmLabel="Sí, revocar"
      onConfirm={() => revoke(apiKey)}
      onClose={onClose}
    >
      <p>
        Termina en <code>{apiKey.ending}</code> · {tellLastUse(apiKey, business)}
      </p>
      <p>
        El sistema que la usa pierde el acceso de inmediato, y no se puede deshacer. Lo que hizo
        seguirá en el historial.
      </p>
      {itsOwn.length > 0 && (
        <Notice tone="alert">
          También se apagan los webhooks que creó: {itsOwn.map(hostOf).join(', ')}.
        </Notice>
      )}
    </ConfirmDialog>
  );
}
