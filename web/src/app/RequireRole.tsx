import type { ReactNode } from 'react';
import { Navigate, Outlet, useOutletContext } from 'react-router';
import type { Role } from '@/shared/api/types';
import { ROLE_HOMES } from '@/shared/session/roles';
import type { Workspace } from '@/shared/session/workspace';

/** Spares a member the pages that the server would refuse them, by sending them to their home. */
export function RequireRole({ roles }: { roles: Role[] }): ReactNode {
  // Not `useWorkspace`, whose module would put the staff's store in every visitor's download.
  const workspace = useOutletContext<Workspace>();
  if (!roles.includes(workspace.role)) return <Navigate to={ROLE_HOMES[workspace.role]} replace />;
  return <Outlet context={workspace} />;
}
