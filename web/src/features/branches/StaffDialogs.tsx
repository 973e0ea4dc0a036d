import type { ReactNode } from 'react';
import type { Staff } from '@/shared/api/types';
import { checkPin } from '@/shared/branches/pin';
import { FormDialog } from '@/shared/forms/FormDialog';
import { checkRequired, type FieldError, MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { type FieldBinding, useForm } from '@/shared/forms/useForm';
import { TextField } from '@/shared/ui/controls/Field';
import { Note } from '@/shared/ui/layout/Layout';
import { useStaffStore } from './staffStore';

interface PersonDialogProps {
  person: Staff;
  onClose: () => void;
}

export function NewStaffDialog({ onClose }: { onClose: () => void }): ReactNode {
  const add = useStaffStore((state) => state.add);
  const form = useForm({
    initial: { name: '', pin: '' },
    validate: ({ name, pin }) => ({ name: checkName(name), pin: checkPin(pin) }),
    submit: add,
    onDone: onClose,
  });
  return (
    <FormDialog title="Nueva persona" form={form} submitLabel="Agregar" onClose={onClose}>
      <NameField {...form.field('name')} />
      <PinField {...form.field('pin')} />
    </FormDialog>
  );
}

export function RenameStaffDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const change = useStaffStore((state) => state.change);
  const form = useEditForm({
    draft: `staff ${person.id}`,
    saved: { name: person.name },
    etag: undefined,
    labels: { name: 'Nombre' },
    validate: ({ name }) => ({ name: checkName(name) }),
    save: (changes) => change(person, changes),
    onDone: onClose,
  });
  return (
    <FormDialog title="Cambiar nombre" form={form} submitLabel="Guardar" onClose={onClose}>
      <NameField {...form.field('name')} />
    </FormDialog>
  );
}

export function NewPinDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const change = useStaffStore((state) => state.change);
  const form = useForm({
    initial: { pin: '' },
    validate: ({ pin }) => ({ pin: checkPin(pin) }),
    submit: (values) => change(person, values),
    onDone: onClose,
  });
  return (
    <FormDialog
      title={`Nuevo PIN para ${person.name}`}
      form={form}
      submitLabel="Guardar"
      onClose={onClose}
    >
      <Note>El anterior deja de servir. Si está en turno, la caja le pedirá el nuevo.</Note>
      <PinField {...form.field('pin')} />
    </FormDialog>
  );
}

function NameField(binding: FieldBinding): ReactNode {
  return (
    <TextField
      label="Nombre"
      hint="Así aparece en la caja y en el historial."
      autoComplete="off"
      autoCapitalize="words"
      maxLength={MAX_LENGTH.name}
      {...binding}
    />
  );
}

function PinField(binding: FieldBinding): ReactNode {
  return (
    <TextField
      label="PIN"
      hint="De 4 a 6 dígitos. Díselo en privado: aquí no se vuelve a mostrar."
      inputMode="numeric"
      autoComplete="off"
      {...binding}
    />
  );
}

function checkName(name: string): FieldError {
  return checkRequired(name, 'El nombre es requerido.');
}
