import type { ReactNode } from 'react';
import { Navigate, Outlet } from 'react-router';
import type { Role } from '@/shared/api/types';
import { ROLE_HOMES } from '@/shared/session/roles';
import { useWorkspace } from '@/shared/session/workspace';

/** Spares a member the pages that the server would refuse them, by sending them to their home. */
export function RequireRole({ roles }: { roles: Role[] }): ReactNode {
  const workspace = useWorkspace();
  if (!roles.includes(workspace.role)) return <Navigate to={ROLE_HOMES[workspace.role]} replace />;
  return <Outlet context={workspace} />;
}
