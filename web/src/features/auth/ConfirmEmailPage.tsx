import { MailX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import { useFragment } from '@/shared/hooks/useFragment';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Notice } from '@/shared/ui/feedback/Notice';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';

export default function ConfirmEmailPage(): ReactNode {
  const code = useFragment('codigo');
  if (code) return <Confirmation key={code} code={code} />;
  return <DeadLink reason="Está incompleto. Ábrelo tal como llegó a tu correo." />;
}

/** It waits for a tap, because mail scanners open links too. */
function Confirmation({ code }: { code: string }): ReactNode {
  const confirmEmail = useAuthStore((state) => state.confirmEmail);
  const [email, setEmail] = useState<string>();
  const form = useForm({ initial: {}, submit: () => confirmEmail(code, setEmail) });

  if (form.failure?.problem?.code === 'invalid_email_code')
    return <DeadLink reason="Venció o se canceló. Entra con tu email de siempre y pide otro." />;
  if (email) {
    return (
      <AuthCard title="Email actualizado">
        <Notice tone="success">Desde ahora entras con {email} y tu misma contraseña.</Notice>
        <ButtonLink to="/app" size="large" replace>
          Ir a mi cuenta
        </ButtonLink>
      </AuthCard>
    );
  }
  return (
    <AuthCard title="Confirma tu nuevo email">
      <Form form={form} submitLabel="Confirmar Email" busyLabel="Confirmando..." isProminent>
        <p>Al confirmar, entrarás a Lealtad con el email en el que recibiste este enlace.</p>
      </Form>
    </AuthCard>
  );
}

function DeadLink({ reason }: { reason: string }): ReactNode {
  return (
    <EmptyState icon={MailX} title="Este enlace ya no sirve" description={reason} isPage>
      <ButtonLink to="/app/cuenta" variant="secondary">
        Ir a mi cuenta
      </ButtonLink>
    </EmptyState>
  );
}
