import {
  ChartColumn,
  Gift,
  LayoutDashboard,
  MessageSquareText,
  ScanLine,
  ScrollText,
  Settings,
  Store,
  Users,
  WalletCards,
} from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Navigate, Outlet, useNavigate } from 'react-router';
import { QueueNotice } from '@/features/till/QueueNotice';
import { useStampSender } from '@/features/till/useStampSender';
import type { Membership, Role } from '@/shared/api/types';
import { keepAppOnDevice } from '@/shared/device/offlineApp';
import { useLoad } from '@/shared/hooks/useLoad';
import { useBusinessChanges } from '@/shared/live/useBusinessChanges';
import { ROLE_NAMES } from '@/shared/session/roles';
import { type Account, useSessionStore } from '@/shared/session/sessionStore';
import { useBusinessStore, type Workspace } from '@/shared/session/workspace';
import { EmptyState } from '@/shared/ui/EmptyState';
import { SelectField } from '@/shared/ui/Field';
import { Loaded } from '@/shared/ui/Loaded';
import { RequireAccount } from './RequireAccount';
import { type MenuItem, Shell } from './Shell';

const MENU: (MenuItem & { roles: Role[] })[] = [
  { label: 'Dashboard', to: '/app/dashboard', icon: LayoutDashboard, roles: ['owner', 'cashier'] },
  { label: 'Caja', to: '/app/caja', icon: ScanLine, roles: ['owner', 'cashier'] },
  { label: 'Mi Tarjeta', to: '/app/tarjeta', icon: WalletCards, roles: ['owner'] },
  { label: 'Encuesta', to: '/app/vote', icon: MessageSquareText, roles: ['owner'] },
  { label: 'Programa', to: '/app/programa', icon: Gift, roles: ['owner'] },
  { label: 'Métricas', to: '/app/metricas', icon: ChartColumn, roles: ['owner'] },
  { label: 'Equipo', to: '/app/equipo', icon: Users, roles: ['owner'] },
  { label: 'Auditoría', to: '/app/auditoria', icon: ScrollText, roles: ['owner', 'auditor'] },
  { label: 'Ajustes', to: '/app/ajustes', icon: Settings, roles: ['owner', 'cashier', 'auditor'] },
];

export default function WorkspaceLayout(): ReactNode {
  const membership = useSessionStore((state) => state.membership);
  return (
    <RequireAccount signInPath="/login">
      {(account) =>
        membership ? (
          <MemberArea
            key={`${membership.businessId} ${membership.role}`}
            account={account}
            membership={membership}
          />
        ) : (
          <NoBusiness account={account} />
        )
      }
    </RequireAccount>
  );
}

interface MemberProps {
  account: Account;
  membership: Membership;
}

function MemberArea({ account, membership }: MemberProps): ReactNode {
  const { businessId, role } = membership;
  const { business, loader } = useBusinessStore();
  const reload = useLoad(loader, businessId);
  useBusinessChanges(businessId);
  useStampSender();
  useEffect(keepAppOnDevice, []);
  return (
    <Shell
      identity={<Identity account={account} membership={membership} />}
      items={MENU.filter(({ roles }) => roles.includes(role))}
    >
      {/* Only staff get the manifest: a customer's home-screen icon must open their card. */}
      <link rel="manifest" href="/app.webmanifest" />
      {role !== 'auditor' && <QueueNotice businessId={businessId} />}
      <Loaded
        remote={business}
        errorMessage="No se pudo cargar tu negocio."
        onRetry={reload}
        isPage
      >
        {(loaded) => <Outlet context={{ business: loaded, role } satisfies Workspace} />}
      </Loaded>
    </Shell>
  );
}

function Identity({ account, membership }: MemberProps): ReactNode {
  const switchBusiness = useSessionStore((state) => state.switchBusiness);
  const name = useBusinessStore(({ business }) => business.value?.name) ?? membership.name;
  const navigate = useNavigate();
  const { businessId, role, displayName } = membership;

  function switchTo(chosenId: string): void {
    navigate('/app');
    switchBusiness(chosenId);
  }

  return (
    <>
      {account.memberships.length > 1 ? (
        <SelectField
          label="Cambiar de negocio"
          isLabelHidden
          value={businessId}
          onChange={(event) => switchTo(event.target.value)}
        >
          {account.memberships.map((each) => (
            <option key={each.businessId} value={each.businessId}>
              {each.businessId === businessId ? name : each.name}
            </option>
          ))}
        </SelectField>
      ) : (
        <strong>{name}</strong>
      )}
      <span>
        {ROLE_NAMES[role]} · {displayName}
      </span>
    </>
  );
}

function NoBusiness({ account }: { account: Account }): ReactNode {
  if (account.user.isSuperAdmin) return <Navigate to="/admin/dashboard" replace />;
  return (
    <Shell identity={<span>{account.user.email}</span>} items={[]}>
      <EmptyState
        icon={Store}
        title="No eres parte de ningún negocio"
        description="Pide una invitación al dueño del negocio en el que trabajas."
        isPage
      />
    </Shell>
  );
}
