import { type ReactNode, useState } from 'react';
import { Form } from '@/shared/forms/Form';
import { EmailField, PasswordField } from '@/shared/forms/fields';
import { checkEmail, checkPassword } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { useSettingsStore } from './settingsStore';

/** In a dialog it is given `onClose`. It stays open once sent, to say where the link went. */
export function EmailForm({ onClose }: { onClose?: () => void }): ReactNode {
  const requestEmailChange = useSettingsStore((state) => state.requestEmailChange);
  const [askedFor, setAskedFor] = useState<string>();
  const form = useForm({
    initial: { email: '', password: '' },
    validate: ({ email, password }) => ({
      email: checkEmail(email),
      password: checkPassword(password),
    }),
    submit: requestEmailChange,
    onDone: ({ email }) => setAskedFor(email.trim()),
  });
  const close = onClose && (
    <Button variant="secondary" onClick={onClose}>
      Cerrar
    </Button>
  );
  return (
    <Form form={form} submitLabel="Enviar Enlace" busyLabel="Enviando..." secondaryAction={close}>
      <EmailField
        label="Nuevo Email"
        hint="Ahí te llegará un enlace para confirmarlo."
        autoComplete="off"
        {...form.field('email')}
      />
      <PasswordField label="Tu Contraseña" {...form.field('password')} />
      {askedFor && (
        <Notice tone="info">
          Busca el enlace en {askedFor}: sirve por 24 horas. Mientras no lo confirmes, sigues
          entrando con tu email de siempre.
        </Notice>
      )}
    </Form>
  );
}
