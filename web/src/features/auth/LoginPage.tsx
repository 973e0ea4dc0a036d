import { type ReactNode, useState } from 'react';
import { Link, Navigate } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { EmailField } from '@/shared/forms/fields';
import { checkEmail } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { Button } from '@/shared/ui/Button';
import { Notice } from '@/shared/ui/Notice';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { SignInForm } from './SignInForm';
import { useAccount } from './useAccount';
import { useOrigin } from './useOrigin';

export default function LoginPage(): ReactNode {
  const signIn = useAuthStore((state) => state.signIn);
  const [isResetting, setIsResetting] = useState(false);
  const origin = useOrigin('/app');
  if (useAccount()) return <Navigate to={origin} replace />;

  return (
    <AuthCard
      title={isResetting ? 'Restablecer Contraseña' : 'Iniciar Sesión'}
      description={
        isResetting ? 'Te enviaremos un enlace para elegir una nueva.' : 'Qué gusto verte de nuevo.'
      }
      footer={
        <>
          ¿Aún no tienes cuenta? <Link to="/register">Crea tu tarjeta gratis</Link>
        </>
      }
    >
      {isResetting ? <ResetRequestForm /> : <SignInForm signIn={signIn} />}
      <Button variant="quiet" onClick={() => setIsResetting(!isResetting)}>
        {isResetting ? 'Volver a iniciar sesión' : '¿Olvidaste tu contraseña?'}
      </Button>
    </AuthCard>
  );
}

function ResetRequestForm(): ReactNode {
  const requestReset = useAuthStore((state) => state.requestReset);
  const [isSent, setIsSent] = useState(false);
  const form = useForm({
    initial: { email: '' },
    validate: ({ email }) => ({ email: checkEmail(email) }),
    async submit({ email }) {
      const failure = await requestReset(email);
      setIsSent(!failure);
      return failure;
    },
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
