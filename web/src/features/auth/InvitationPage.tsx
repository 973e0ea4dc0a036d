import { MailX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { InvitationPreview } from '@/shared/api/types';
import { Form } from '@/shared/forms/Form';
import { EmailField, PasswordField } from '@/shared/forms/fields';
import { checkEmail, checkNewPassword, checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useFragment } from '@/shared/hooks/useFragment';
import { useSnapshot } from '@/shared/hooks/useLoad';
import { positionOf, ROLE_DUTIES, ROLE_NAMES } from '@/shared/session/roles';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { useSignInForm } from './useSignInForm';

export default function InvitationPage(): ReactNode {
  const code = useFragment('codigo');
  const { invitation, invitationLoader } = useAuthStore();
  const reload = useSnapshot(invitationLoader, code);

  if (invitation.status === 'failed' && [403, 422].includes(invitation.problem.status)) {
    return (
      <EmptyState
        icon={MailX}
        title="Esta invitación ya no es válida"
        description="Ya se usó, venció o fue cancelada. Pide una nueva a quien te invitó."
        isPage
      >
        <ButtonLink to="/login" variant="secondary">
          Iniciar Sesión
        </ButtonLink>
      </EmptyState>
    );
  }
  return (
    <Loaded
      remote={invitation}
      errorMessage="No se pudo cargar la invitación."
      onRetry={reload}
      isPage
    >
      {(preview) => <InvitationForm code={code} preview={preview} />}
    </Loaded>
  );
}

function InvitationForm({
  code,
  preview,
}: {
  code: string;
  preview: InvitationPreview;
}): ReactNode {
  const acceptInvitation = useAuthStore((state) => state.acceptInvitation);
  const navigate = useNavigate();
  const { form, codeField } = useSignInForm({
    initial: { name: '', email: preview.email ?? '', password: '' },
    validate: ({ name, email, password }) => ({
      name: checkRequired(name, 'Tu nombre es requerido.'),
      email: checkEmail(email),
      password: checkNewPassword(password),
    }),
    submit: (values) => acceptInvitation({ code, ...values }),
    onDone: () => navigate('/app', { replace: true }),
  });
  const position = positionOf(preview);

  return (
    <AuthCard
      title={`Únete a ${preview.businessName}`}
      description={`Te invitaron como ${ROLE_NAMES[position].toLowerCase()}. ${ROLE_DUTIES[position]}`}
    >
      <Form form={form} submitLabel="Aceptar Invitación" busyLabel="Entrando..." isProminent>
        <TextField
          label="Tu Nombre"
          hint="Así aparecerás en el historial del negocio."
          autoComplete="name"
          maxLength={MAX_LENGTH.name}
          {...form.field('name')}
        />
        <EmailField readOnly={Boolean(preview.email)} {...form.field('email')} />
        <PasswordField
          hint="Si ya tienes cuenta en Lealtad, escribe la de siempre. Si no, elige una de al menos 6 caracteres."
          {...form.field('password')}
        />
        {codeField}
      </Form>
    </AuthCard>
  );
}
