import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { NewPasswordFields, PasswordField } from '@/shared/forms/fields';
import { checkPassword, checkPasswordPair } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import { useSettingsStore } from './settingsStore';

/** In a dialog it is given `onClose`, which it calls when it is done or cancelled. */
export function PasswordForm({ onClose }: { onClose?: () => void }): ReactNode {
  const changePassword = useSettingsStore((state) => state.changePassword);
  const form = useForm({
    initial: { currentPassword: '', password: '', confirmation: '' },
    validate: (values) => ({
      currentPassword: checkPassword(values.currentPassword),
      ...checkPasswordPair(values),
    }),
    submit: ({ currentPassword, password }) => changePassword(currentPassword, password),
    onDone: onClose,
  });
  const cancel = onClose && (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );

  return (
    <Form form={form} submitLabel="Cambiar Contraseña" secondaryAction={cancel}>
      <PasswordField label="Contraseña Actual" {...form.field('currentPassword')} />
      <NewPasswordFields label="Nueva Contraseña" field={form.field} />
      <Note>Al cambiarla se cierra tu sesión en los demás dispositivos.</Note>
    </Form>
  );
}
