import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { EmailField } from '@/shared/forms/fields';
import { checkOptionalEmail } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Choice } from '@/shared/ui/controls/Choice';
import { InvitationDialog } from '@/shared/ui/dialogs/InvitationDialog';
import { Panel } from '@/shared/ui/layout/Panel';
import { type GivenRole, ROLE_OPTIONS } from './roleOptions';
import { useTeamStore } from './teamStore';

export function InvitePanel(): ReactNode {
  const { business } = useWorkspace();
  const { issued, invite, dismissIssued } = useTeamStore();
  const form = useForm<{ email: string; role: GivenRole }>({
    draft: 'invitation',
    initial: { email: '', role: 'cashier' },
    validate: ({ email }) => ({ email: checkOptionalEmail(email) }),
    submit: invite,
  });

  return (
    <Panel title="Invitar a alguien">
      <Form form={form} submitLabel="Crear Invitación" busyLabel="Creando...">
        <Choice
          legend="Puesto"
          options={ROLE_OPTIONS}
          value={form.values.role}
          onChange={(role) => form.change({ role })}
        />
        <EmailField
          label="Email (Opcional)"
          hint="Déjalo vacío si prefieres mandarle tú el enlace."
          autoComplete="off"
          {...form.field('email')}
        />
      </Form>
      {issued && (
        <InvitationDialog invitation={issued} clock={business} onClose={dismissIssued}>
          {issued.email
            ? `La enviaremos a ${issued.email}. También puedes darle este enlace.`
            : 'Mándale este enlace solo a la persona que quieres invitar.'}
        </InvitationDialog>
      )}
    </Panel>
  );
}
