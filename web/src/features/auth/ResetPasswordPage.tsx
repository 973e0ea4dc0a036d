import { type ReactNode, useState } from 'react';
import { useLocation } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { NewPasswordFields } from '@/shared/forms/fields';
import { checkPasswordPair } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useFragment } from '@/shared/hooks/useFragment';
import { useSnapshot } from '@/shared/hooks/useLoad';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { ResetRequestForm } from './ResetRequestForm';

export default function ResetPasswordPage(): ReactNode {
  const code = useFragment('codigo');
  const { key } = useLocation();
  if (code) return <ResetLink key={key + code} code={code} />;
  return (
    <DeadLink reason="Este enlace está incompleto. Ábrelo tal como llegó a tu correo, o pide otro." />
  );
}

function ResetLink({ code }: { code: string }): ReactNode {
  const { reset, resetLoader } = useAuthStore();
  const reload = useSnapshot(resetLoader, code);
  if (reset.status === 'failed' && [403, 422].includes(reset.problem.status))
    return <DeadLink reason="Este enlace ya se usó o venció. Pide otro." />;
  return (
    <Loaded remote={reset} errorMessage="No se pudo comprobar el enlace." onRetry={reload} isPage>
      {({ email }) => <NewPassword code={code} email={email} />}
    </Loaded>
  );
}

function DeadLink({ reason }: { reason: string }): ReactNode {
  return (
    <AuthCard title="Este enlace ya no sirve" description={reason}>
      <ResetRequestForm />
    </AuthCard>
  );
}

function NewPassword({ code, email }: { code: string; email: string }): ReactNode {
  const confirmReset = useAuthStore((state) => state.confirmReset);
  const [isDone, setIsDone] = useState(false);
  const form = useForm({
    initial: { password: '', confirmation: '' },
    validate: checkPasswordPair,
    submit: ({ password }) => confirmReset({ code, email, password }),
    onDone: () => setIsDone(true),
  });

  if (isDone) {
    return (
      <AuthCard title="Contraseña actualizada">
        <Notice tone="success">Ya puedes entrar con tu nueva contraseña.</Notice>
        <ButtonLink to="/login" size="large" replace>
          Iniciar Sesión
        </ButtonLink>
      </AuthCard>
    );
  }
  return (
    <AuthCard title="Elige una nueva contraseña" description={`Para la cuenta ${email}.`}>
      <Form form={form} submitLabel="Guardar Contraseña" isProminent>
        <NewPasswordFields label="Nueva Contraseña" field={form.field} />
      </Form>
    </AuthCard>
  );
}
