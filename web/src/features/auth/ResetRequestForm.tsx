import { type ReactNode, useState } from 'react';
import { Form } from '@/shared/forms/Form';
import { EmailField } from '@/shared/forms/fields';
import { checkEmail } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { useAuthStore } from './authStore';

export function ResetRequestForm(): ReactNode {
  const requestReset = useAuthStore((state) => state.requestReset);
  const [isSent, setIsSent] = useState(false);
  const form = useForm({
    initial: { email: '' },
    validate: ({ email }) => ({ email: checkEmail(email) }),
    submit: ({ email }) => requestReset(email),
    onDone: () => setIsSent(true),
  });

  if (isSent) {
    return (
      <Notice tone="success">
        Si existe una cuenta, se ha enviado un enlace para restablecer tu contraseña a tu correo.
      </Notice>
    );
  }
  return (
    <Form form={form} submitLabel="Enviar Enlace" busyLabel="Enviando..." isProminent>
      <EmailField {...form.field('email')} />
    </Form>
  );
}

interface ResetToggleProps {
  isResetting: boolean;
  onChange: (isResetting: boolean) => void;
}

export function ResetToggle({ isResetting, onChange }: ResetToggleProps): ReactNode {
  return (
    <Button variant="quiet" onClick={() => onChange(!isResetting)}>
      {isResetting ? 'Volver a iniciar sesión' : '¿Olvidaste tu contraseña?'}
    </Button>
  );
}
