import type { ReactNode } from 'react';
import type { Till } from '@/shared/api/types';
import { openBranches } from '@/shared/branches/openBranches';
import { countOf } from '@/shared/format/text';
import { FormDialog } from '@/shared/forms/FormDialog';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { type FieldErrors, type FormState, useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { toastIfFailed } from '@/shared/toasts/toastStore';
import { SelectField, TextField } from '@/shared/ui/controls/Field';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { type TillDetails, useTillsStore } from './tillsStore';

const NO_BRANCH = 'Sin sucursal';

interface TillDialogProps {
  till: Till;
  onClose: () => void;
}

export function NewTillDialog({ onClose }: { onClose: () => void }): ReactNode {
  const add = useTillsStore((state) => state.add);
  const [firstBranch] = openBranches(useWorkspace().business);
  const form = useForm({
    initial: { name: '', branchId: firstBranch?.id ?? '' },
    validate,
    submit: add,
    onDone: onClose,
  });
  return (
    <FormDialog title="Nueva caja" form={form} submitLabel="Crear código" onClose={onClose}>
      <TillFields form={form} />
    </FormDialog>
  );
}

export function EditTillDialog({ till, onClose }: TillDialogProps): ReactNode {
  const change = useTillsStore((state) => state.change);
  const { branches } = useWorkspace().business;
  const form = useEditForm({
    draft: `till ${till.id}`,
    saved: { name: till.name, branchId: till.branchId ?? '' },
    etag: undefined,
    labels: { name: 'Nombre', branchId: 'Sucursal' },
    wordings: { '': NO_BRANCH, ...Object.fromEntries(branches.map(({ id, name }) => [id, name])) },
    validate,
    save: (changes) => change(till, changes),
    onDone: onClose,
  });
  return (
    <FormDialog title="Editar caja" form={form} submitLabel="Guardar" onClose={onClose}>
      <TillFields form={form} />
    </FormDialog>
  );
}

export function NewCodeDialog({ till, onClose }: TillDialogProps): ReactNode {
  const issueCode = useTillsStore((state) => state.issueCode);
  return (
    <ConfirmDialog
      title={`¿Crear un código nuevo para «${till.name}»?`}
      confirmLabel="Crear código"
      variant="primary"
      onConfirm={() => toastIfFailed(issueCode(till))}
      onClose={onClose}
    >
      <p>
        {till.isPaired
          ? 'Si lo usas en otro dispositivo, el de ahora deja de ser esta caja.'
          : 'El código anterior deja de servir.'}
      </p>
      <UnsentWarning till={till} />
    </ConfirmDialog>
  );
}

export function RevokeTillDialog({ till, onClose }: TillDialogProps): ReactNode {
  const revoke = useTillsStore((state) => state.revoke);
  return (
    <ConfirmDialog
      title={`¿Desvincular «${till.name}»?`}
      confirmLabel="Sí, desvincular"
      onConfirm={() => revoke(till)}
      onClose={onClose}
    >
      <p>Pierde el acceso de inmediato. Lo que se hizo en ella seguirá en el historial.</p>
      <UnsentWarning till={till} />
      {till.isPaired && till.unsentStamps === 0 && (
        <p>
          Si dio sellos sin conexión, se quedan en ese dispositivo hasta que inicies sesión en él y
          los apliques.
        </p>
      )}
    </ConfirmDialog>
  );
}

function UnsentWarning({ till: { unsentStamps } }: { till: Till }): ReactNode {
  if (unsentStamps === 0) return null;
  return (
    <Notice tone="alert">
      <strong>Tiene {countOf(unsentStamps, 'sello')} sin enviar.</strong>
      <p>
        Lo que no se haya enviado se queda en ese dispositivo hasta que inicies sesión en él y lo
        apliques.
      </p>
    </Notice>
  );
}

function TillFields({ form }: { form: FormState<TillDetails> }): ReactNode {
  const branches = openBranches(useWorkspace().business);
  return (
    <>
      <TextField
        label="Nombre de la caja"
        placeholder="Barra"
        autoComplete="off"
        maxLength={MAX_LENGTH.name}
        {...form.field('name')}
      />
      {branches.length > 0 && (
        <SelectField label="Sucursal" {...form.field('branchId')}>
          {branches.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
          <option value="">{NO_BRANCH}</option>
        </SelectField>
      )}
    </>
  );
}

function validate({ name }: TillDetails): FieldErrors<TillDetails> {
  return { name: checkRequired(name, 'El nombre de la caja es requerido.') };
}
