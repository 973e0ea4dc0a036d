import { type ReactNode, useEffect, useState } from 'react';
import { Link, Navigate } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { EmailField, NewPasswordFields } from '@/shared/forms/fields';
import { checkEmail, checkPasswordPair, checkRequired } from '@/shared/forms/rules';
import { useFragment } from '@/shared/hooks/useFragment';
import { TextField } from '@/shared/ui/controls/Field';
import { Tabs } from '@/shared/ui/controls/Tabs';
import { Stack } from '@/shared/ui/layout/Layout';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { ResetRequestForm, ResetToggle } from './ResetRequestForm';
import { SignInForm } from './SignInForm';
import { useAccount } from './useAccount';
import { useOrigin } from './useOrigin';
import { useSignInForm } from './useSignInForm';

const TABS = ['Iniciar Sesión', 'Registrarse'] as const;

export default function AdminPortalPage(): ReactNode {
  const invitation = useFragment('invitacion');
  const [tab, setTab] = useState<(typeof TABS)[number]>('Iniciar Sesión');
  const origin = useOrigin('/admin/dashboard');

  useEffect(() => {
    if (invitation) setTab('Registrarse');
  }, [invitation]);

  if (useAccount()?.user.isSuperAdmin) return <Navigate to={origin} replace />;
  return (
    <AuthCard
      title="Portal de Administración"
      description="Para quienes operan la plataforma."
      footer={<Link to="/">Volver a la página principal</Link>}
    >
      <Tabs label="Acceso" tabs={TABS} selected={tab} onSelect={setTab}>
        {tab === 'Iniciar Sesión' ? (
          <AdminSignIn />
        ) : (
          <AdminRegistrationForm key={invitation} invitation={invitation} />
        )}
      </Tabs>
    </AuthCard>
  );
}

function AdminSignIn(): ReactNode {
  const signInAsAdmin = useAuthStore((state) => state.signInAsAdmin);
  const [isResetting, setIsResetting] = useState(false);
  return (
    <Stack>
      {isResetting ? <ResetRequestForm /> : <SignInForm signIn={signInAsAdmin} />}
      <ResetToggle isResetting={isResetting} onChange={setIsResetting} />
    </Stack>
  );
}

function AdminRegistrationForm({ invitation }: { invitation: string }): ReactNode {
  const registerAdmin = useAuthStore((state) => state.registerAdmin);
  const { form, codeField } = useSignInForm({
    initial: { email: '', password: '', confirmation: '', invitation },
    validate: (values) => ({
      email: checkEmail(values.email, 'Email inválido.'),
      invitation: checkRequired(values.invitation, 'El código de invitación es requerido.'),
      ...checkPasswordPair(values),
    }),
    submit: registerAdmin,
  });
  return (
    <Form form={form} submitLabel="Registrar Administrador" busyLabel="Registrando..." isProminent>
      <EmailField {...form.field('email')} />
      <NewPasswordFields field={form.field} />
      <TextField
        label="Código de Invitación"
        hint="Viene en el enlace que te dio otro administrador o el servidor al iniciar."
        autoComplete="off"
        autoCapitalize="none"
        {...form.field('invitation')}
      />
      {codeField}
    </Form>
  );
}
