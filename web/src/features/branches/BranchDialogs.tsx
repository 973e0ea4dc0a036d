import type { ReactNode } from 'react';
import type { ApiKey, Branch, Till } from '@/shared/api/types';
import { FormDialog } from '@/shared/forms/FormDialog';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { type FieldErrors, type FormState, useForm } from '@/shared/forms/useForm';
import { toastIfFailed } from '@/shared/toasts/toastStore';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { ConfirmDialog, Dialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { useBranchKeysStore } from './branchKeysStore';
import { addBranch, type BranchDetails, changeBranch } from './branchWrites';
import { useTillsStore } from './tillsStore';

export function NewBranchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({
    initial: { name: '', address: '' },
    validate,
    submit: addBranch,
    onDone: onClose,
  });
  return (
    <FormDialog title="Nueva sucursal" form={form} submitLabel="Agregar" onClose={onClose}>
      <BranchFields form={form} />
    </FormDialog>
  );
}

interface BranchDialogProps {
  branch: Branch;
  onClose: () => void;
}

export function EditBranchDialog({ branch, onClose }: BranchDialogProps): ReactNode {
  const form = useEditForm({
    draft: `branch ${branch.id}`,
    saved: { name: branch.name, address: branch.address },
    etag: undefined,
    labels: { name: 'Nombre', address: 'Dirección' },
    validate,
    save: (changes) => changeBranch(branch, changes),
    onDone: onClose,
  });
  return (
    <FormDialog title="Editar sucursal" form={form} submitLabel="Guardar" onClose={onClose}>
      <BranchFields form={form} />
    </FormDialog>
  );
}

export function CloseBranchDialog({ branch, onClose }: BranchDialogProps): ReactNode {
  const tills = useTillsStore((state) => state.tills.value?.items) ?? [];
  const keys = useBranchKeysStore((state) => state.keys.value?.items) ?? [];
  const namesHere = (items: (Till | ApiKey)[]): string[] =>
    items.filter(({ branchId }) => branchId === branch.id).map(({ name }) => name);
  const names = namesHere(tills);
  const keyNames = namesHere(keys.filter(({ access }) => access !== 'read'));
  if (names.length > 0) {
    return (
      <Dialog title={`«${branch.name}» aún tiene cajas`} onClose={onClose}>
        <p>Para cerrarla, primero cambia de sucursal o desvincula: {names.join(', ')}.</p>
        <Actions>
          <Button onClick={onClose}>Entendido</Button>
        </Actions>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title={`¿Cerrar la sucursal «${branch.name}»?`}
      confirmLabel="Sí, cerrarla"
      onConfirm={() => toastIfFailed(changeBranch(branch, { isOpen: false }))}
      onClose={onClose}
    >
      <p>
        Ya no se darán sellos en ella. Tus clientes conservan los suyos, y puedes reabrirla cuando
        quieras.
      </p>
      {keyNames.length > 0 && (
        <Notice tone="alert">
          Sus claves de API también dejan de dar sellos: {keyNames.join(', ')}.
        </Notice>
      )}
    </ConfirmDialog>
  );
}

function BranchFields({ form }: { form: FormState<BranchDetails> }): ReactNode {
  return (
    <>
      <TextField
        label="Nombre de la sucursal"
        placeholder="Centro"
        autoComplete="off"
        maxLength={MAX_LENGTH.name}
        {...form.field('name')}
      />
      <TextField
        label="Dirección (Opcional)"
        hint="Sale en el cartel de esta sucursal."
        autoComplete="off"
        maxLength={MAX_LENGTH.sentence}
        {...form.field('address')}
      />
    </>
  );
}

function validate({ name }: BranchDetails): FieldErrors<BranchDetails> {
  return { name: checkRequired(name, 'El nombre de la sucursal es requerido.') };
}
