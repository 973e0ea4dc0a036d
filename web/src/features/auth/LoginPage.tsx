import { type ReactNode, useState } from 'react';
import { Link, Navigate } from 'react-router';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { ResetRequestForm, ResetToggle } from './ResetRequestForm';
import { SignInForm } from './SignInForm';
import { useAccount } from './useAccount';
import { useOrigin } from './useOrigin';

export default function LoginPage({ notice }: { notice: ReactNode }): ReactNode {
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
      {notice}
      {isResetting ? <ResetRequestForm /> : <SignInForm signIn={signIn} />}
      <ResetToggle isResetting={isResetting} onChange={setIsResetting} />
    </AuthCard>
  );
}
