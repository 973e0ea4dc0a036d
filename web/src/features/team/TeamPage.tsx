import { UserMinus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Member, PendingInvitation } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import { ROLE_NAMES } from '@/shared/session/roles';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, Button } from '@/shared/ui/Button';
import { ConfirmDialog } from '@/shared/ui/Dialog';
import { Entry } from '@/shared/ui/Entry';
import { Columns, Note, Stack } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';

import { PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { Rows } from '@/shared/ui/Rows';
import { InvitePanel } from './InvitePanel';
import { useTeamStore } from './teamStore';

export default function TeamPage(): ReactNode {
  const { members, invitations, membersLoader, invitationsLoader } = useTeamStore();
  const reloadMembers = useLoad(membersLoader);
  const reloadInvitations = useLoad(invitationsLoader);
  return (
    <Stack gap="wide">
      <PageHeader
        title="Equipo"
        description="Cada quien entra con su cuenta, y el historial dice quién dio cada sello."
      />
      <Columns>
        <Stack gap="wide">
          <Panel title="Integrantes">
            <Loaded
              remote={members}
              errorMessage="No se pudo cargar el equipo."
              onRetry={reloadMembers}
            >
              {({ items }) => (
                <Rows>
                  {items.map((member) => (
                    <MemberRow key={member.id} member={member} />
                  ))}
                </Rows>
              )}
            </Loaded>
          </Panel>
          <Panel title="Invitaciones pendientes">
            <Loaded
              remote={invitations}
              errorMessage="No se pudieron cargar las invitaciones."
              onRetry={reloadInvitations}
            >
              {({ items }) => <Invitations invitations={items} />}
            </Loaded>
          </Panel>
        </Stack>
        <InvitePanel />
      </Columns>
    </Stack>
  );
}

function MemberRow({ member }: { member: Member }): ReactNode {
  const removeMember = useTeamStore((state) => state.removeMember);
  const [isConfirming, setIsConfirming] = useState(false);
  return (
    <li>
      <Entry title={member.name}>
        {ROLE_NAMES[member.role]} · {member.email}
      </Entry>
      {member.role !== 'owner' && (
        <Button
          variant="quiet"
          icon={UserMinus}
          aria-label={`Quitar a ${member.name}`}
          title="Quitar del equipo"
          onClick={() => setIsConfirming(true)}
        />
      )}
      {isConfirming && (
        <ConfirmDialog
          title={`¿Quitar a ${member.name}?`}
          confirmLabel="Sí, quitar del equipo"
          onConfirm={() => removeMember(member)}
          onClose={() => setIsConfirming(false)}
        >
          <p>Perderá el acceso de inmediato. Lo que hizo seguirá en el historial, con su nombre.</p>
        </ConfirmDialog>
      )}
    </li>
  );
}

function Invitations({ invitations }: { invitations: PendingInvitation[] }): ReactNode {
  const { business } = useWorkspace();
  const cancelInvitation = useTeamStore((state) => state.cancelInvitation);
  if (invitations.length === 0) return <Note>No hay invitaciones por aceptar.</Note>;
  return (
    <Rows>
      {invitations.map(({ id, email, role, expiresAt, mailFailure }) => (
        <li key={id}>
          <Entry title={email ?? 'Invitación por enlace'}>
            {ROLE_NAMES[role]} · vence el {formatMoment(expiresAt, business)}
            {mailFailure && <strong role="alert">{mailFailure}</strong>}
          </Entry>
          <ActionButton
            variant="quiet"
            icon={X}
            title="Cancelar invitación"
            aria-label="Cancelar invitación"
            action={() => cancelInvitation(id)}
          />
        </li>
      ))}
    </Rows>
  );
}
