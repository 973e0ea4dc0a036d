import {
  ChartColumn,
  Gift,
  LayoutDashboard,
  LogIn,
  Megaphone,
  MessageSquareText,
  ScanLine,
  ScrollText,
  Settings,
  ShieldCheck,
  Store,
  Users,
  WalletCards,
} from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Navigate, Outlet, useLocation, useMatch, useNavigate } from 'react-router';
import { OwnershipBanners } from '@/features/ownership/OwnershipBanners';
import { GuestNotice } from '@/features/till/GuestNotice';
import { HeldNotice } from '@/features/till/HeldNotice';
import { QueueNotice } from '@/features/till/QueueNotice';
import { ShiftGate } from '@/features/till/ShiftGate';
import { TillIdentity } from '@/features/till/TillIdentity';
import { usePairedTill } from '@/features/till/usePairedTill';
import { useStampSender } from '@/features/till/useStampSender';
import type { Membership, Role } from '@/shared/api/types';
import { BranchChooser } from '@/shared/branches/BranchChooser';
import { keepAppOnDevice } from '@/shared/device/offlineApp';
import { useLoad } from '@/shared/hooks/useLoad';
import { onRefresh } from '@/shared/live/refresh';
import { useBusinessChanges } from '@/shared/live/useBusinessChanges';
import type { Account } from '@/shared/session/account';
import { positionOf, ROLE_NAMES } from '@/shared/session/roles';
import { confirmSession, useSessionStore } from '@/shared/session/sessionStore';
import { useBusinessStore, type Workspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { SelectField } from '@/shared/ui/controls/Field';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { RequireAccount } from './RequireAccount';
import { type MenuItem, Shell } from './Shell';
import { useAccountMenu } from './useAccountMenu';

const MENU: (MenuItem & { roles: Role[] })[] = [
  { label: 'Dashboard', to: '/app/dashboard', icon: LayoutDashboard, roles: ['owner', 'cashier'] },
  { label: 'Caja', to: '/app/caja', icon: ScanLine, roles: ['owner', 'cashier'] },
  { label: 'Mi Tarjeta', to: '/app/tarjeta', icon: WalletCards, roles: ['owner'] },
  { label: 'Encuesta', to: '/app/vote', icon: MessageSquareText, roles: ['owner'] },
  { label: 'Programa', to: '/app/programa', icon: Gift, roles: ['owner'] },
  { label: 'Mensajes', to: '/app/mensajes', icon: Megaphone, roles: ['owner'] },
  { label: 'Métricas', to: '/app/metricas', icon: ChartColumn, roles: ['owner'] },
  { label: 'Equipo', to: '/app/equipo', icon: Users, roles: ['owner'] },
  { label: 'Auditoría', to: '/app/auditoria', icon: ScrollText, roles: ['owner', 'auditor'] },
  { label: 'Ajustes', to: '/app/ajustes', icon: Settings, roles: ['owner', 'cashier', 'auditor'] },
];

const TILL_MENU: MenuItem[] = [
  { label: 'Caja', to: '/app/caja', icon: ScanLine },
  { label: 'Clientes', to: '/app/dashboard', icon: Users },
  { label: 'Soy el dueño', to: '/login', icon: LogIn },
];
/** Every role has them, but they are about an account, and a till has none. */
const ACCOUNT_PAGES = /^\/app\/(ajustes|cuenta|seguridad)/i;

const ADMIN_ITEM: MenuItem = { label: 'Plataforma', to: '/admin/dashboard', icon: ShieldCheck };
const NEW_BUSINESS_PATH = '/nuevo-negocio';
const SECURITY_PATH = '/app/seguridad';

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
  const isPartner = positionOf(membership) === 'partner';
  const { business, loader } = useBusinessStore();
  const reload = useLoad(loader, businessId);
  useBusinessChanges(businessId);
  // Any change to the business may be to this member's role or name.
  useEffect(() => onRefresh(confirmSession), []);
  useStampSender();
  usePairedTill();
  useEffect(keepAppOnDevice, []);
  useReturnToTill();
  const { till } = account;
  const { pathname } = useLocation();
  const isAstray = till && ACCOUNT_PAGES.test(pathname);
  return (
    <Shell
      identity={
        till ? (
          <TillIdentity till={till} businessName={membership.name} />
        ) : (
          <Identity account={account} membership={membership} />
        )
      }
      items={menuOf(account, role)}
    >
      {/* Only staff get the manifest: a customer's home-screen icon must open their card. */}
      <link rel="manifest" href="/app.webmanifest" />
      {!till && <GuestNotice />}
      <HeldNotice />
      {role !== 'auditor' && <QueueNotice businessId={businessId} />}
      <Loaded
        remote={business}
        errorMessage="No se pudo cargar tu negocio."
        onRetry={reload}
        isPage
      >
        {(loaded) => {
          const workspace: Workspace = { business: loaded, role, isPartner };
          return (
            <>
              <OwnershipBanners workspace={workspace} />
              {!till && <BranchChooser business={loaded} />}
              <ShiftGate>
                {isAstray ? <Navigate to="/app/caja" replace /> : <Outlet context={workspace} />}
              </ShiftGate>
            </>
          );
        }}
      </Loaded>
    </Shell>
  );
}

/** When a person signs out of a paired till, it does not stay on the page that they were on. */
function useReturnToTill(): void {
  const hasReturned = useSessionStore(
    ({ hasLeft, account }) => hasLeft && Boolean(account.value?.till),
  );
  const navigate = useNavigate();
  useEffect(() => {
    if (!hasReturned) return;
    useSessionStore.setState({ hasLeft: false });
    navigate('/app/caja', { replace: true });
  }, [hasReturned, navigate]);
}

function menuOf({ user, till }: Account, role: Role): MenuItem[] {
  if (till) return TILL_MENU;
  const items = MENU.filter(({ roles }) => roles.includes(role));
  return user.isSuperAdmin ? [...items, ADMIN_ITEM] : items;
}

function Identity({ account, membership }: MemberProps): ReactNode {
  const switchBusiness = useSessionStore((state) => state.switchBusiness);
  const name = useBusinessStore(({ business }) => business.value?.name) ?? membership.name;
  const navigate = useNavigate();
  const { businessId, displayName } = membership;

  function switchTo(chosenId: string): void {
    if (chosenId === NEW_BUSINESS_PATH) {
      navigate(NEW_BUSINESS_PATH);
    } else {
      navigate('/app');
      switchBusiness(chosenId);
    }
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
          <option value={NEW_BUSINESS_PATH}>Abrir otro negocio...</option>
        </SelectField>
      ) : (
        <strong>{name}</strong>
      )}
      <span>
        {ROLE_NAMES[positionOf(membership)]} · {displayName}
      </span>
    </>
  );
}

function NoBusiness({ account }: { account: Account }): ReactNode {
  const { items, dialog } = useAccountMenu(account, SECURITY_PATH);
  const isAtSecurity = useMatch(SECURITY_PATH);
  if (account.user.isSuperAdmin) return <Navigate to="/admin/dashboard" replace />;
  return (
    <Shell identity={<span>{account.user.email}</span>} items={items}>
      {isAtSecurity ? (
        <Outlet />
      ) : (
        <EmptyState
          icon={Store}
          title="No eres parte de ningún negocio"
          description="Pide una invitación al dueño del negocio en el que trabajas."
          isPage
        >
          <ButtonLink to={NEW_BUSINESS_PATH} variant="secondary">
            Abrir mi propio negocio
          </ButtonLink>
        </EmptyState>
      )}
      {dialog}
    </Shell>
  );
}
