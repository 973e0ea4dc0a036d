import { MapPin, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PendingInvitation } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import { positionOf, ROLE_NAMES } from '@/shared/session/roles';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, ButtonLink } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Columns, Note, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { InvitePanel } from './InvitePanel';
import { LimitsPanel } from './LimitsPanel';
import { MemberRow } from './MemberRow';
import { useTeamStore } from './teamStore';

export default function TeamPage(): ReactNode {
  const { business } = useWorkspace();
  const {
    members,
    invitations,
    tills,
    membersLoader,
    invitationsLoader,
    tillsLoader,
    keysLoader,
    webhooksLoader,
  } = useTeamStore();
  const reloadMembers = useLoad(membersLoader);
  const reloadInvitations = useLoad(invitationsLoader);
  useLoad(tillsLoader);
  useLoad(keysLoader);
  useLoad(webhooksLoader);
  const needsLimits =
    business.program.cashierLimits ||
    members.value?.items.some(({ role }) => role === 'cashier') ||
    Boolean(tills.value?.items.length);
  return (
    <Stack gap="wide">
      <PageHeader
        title="Equipo"
        description="Cada quien entra con su cuenta, y el historial dice quién dio cada sello."
        action={
          <ButtonLink to="/app/sucursales" variant="quiet" icon={MapPin}>
            Sucursales y cajas
          </ButtonLink>
        }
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
        <Stack gap="wide">
          <InvitePanel />
          {needsLimits && <LimitsPanel />}
        </Stack>
      </Columns>
    </Stack>
  );
}

function Invitations({ invitations }: { invitations: PendingInvitation[] }): ReactNode {
  const { business } = useWorkspace();
  const cancelInvitation = useTeamStore((state) => state.cancelInvitation);
  if (invitations.length === 0) return <Note>No hay invitaciones por aceptar.</Note>;
  return (
    <Rows>
      {invitations.map(({ id, email, expiresAt, mailFailure, ...invited }) => (
        <li key={id}>
          <Entry title={email ?? 'Invitación por enlace'}>
            {ROLE_NAMES[positionOf(invited)]} · vence el {formatMoment(expiresAt, business)}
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
