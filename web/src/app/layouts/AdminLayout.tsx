import { History, Plus, Store, Users, WalletCards } from 'lucide-react';
import type { ReactNode } from 'react';
import { Navigate, Outlet, useMatch } from 'react-router';
import type { Account } from '@/shared/session/account';
import { useSessionStore } from '@/shared/session/sessionStore';
import { RequireAccount } from './RequireAccount';
import { type MenuItem, Shell } from './Shell';
import { useAccountMenu } from './useAccountMenu';

const SECURITY_PATH = '/admin/seguridad';

const MENU: MenuItem[] = [
  { label: 'Negocios', to: '/admin/dashboard', icon: Store },
  { label: 'Actividad', to: '/admin/actividad', icon: History },
  { label: 'Admins', to: '/admin/administradores', icon: Users },
];

export default function AdminLayout(): ReactNode {
  // On a paired device it is the till that tells the server of a sign-out.
  const isTillAgain = useSessionStore(({ hasLeft, account }) => hasLeft && account.value?.till);
  return (
    <RequireAccount
      signInPath={isTillAgain ? '/app/caja' : '/admin'}
      admits={({ user }) => user.isSuperAdmin}
    >
      {(account) => <AdminArea account={account} />}
    </RequireAccount>
  );
}

function AdminArea({ account }: { account: Account }): ReactNode {
  const accountMenu = useAccountMenu(account, SECURITY_PATH);
  const isAtSecurity = useMatch(SECURITY_PATH);
  const { mustSetUpSecondFactor } = account.user;
  const items = [
    ...(mustSetUpSecondFactor ? [] : MENU),
    account.memberships.length > 0
      ? { label: 'Mi negocio', to: '/app', icon: WalletCards }
      : { label: 'Abrir negocio', to: '/nuevo-negocio', icon: Plus },
    ...accountMenu.items,
  ];
  return (
    <Shell
      items={items}
      identity={
        <>
          <strong>Super administrador</strong>
          <span>{account.user.email}</span>
        </>
      }
    >
      {mustSetUpSecondFactor && !isAtSecurity ? (
        <Navigate to={SECURITY_PATH} replace />
      ) : (
        <Outlet />
      )}
      {accountMenu.dialog}
    </Shell>
  );
}
