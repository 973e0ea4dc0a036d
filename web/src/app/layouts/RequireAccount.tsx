import { Fragment, type ReactNode, useMemo } from 'react';
import { Navigate, useLocation } from 'react-router';
import { type Account, occupantOf } from '@/shared/session/account';
import { useSessionStore } from '@/shared/session/sessionStore';
import { useSession } from '@/shared/session/useSession';
import { Loaded } from '@/shared/ui/feedback/Loaded';

interface RequireAccountProps {
  signInPath: string;
  admits?: (account: Account) => boolean;
  children: (account: Account) => ReactNode;
}

/** Sends anyone else to sign in, and remembers where they were going. */
export function RequireAccount({
  signInPath,
  admits = () => true,
  children,
}: RequireAccountProps): ReactNode {
  const account = useSession();
  const { hasLeft, restore } = useSessionStore();
  const { pathname, search } = useLocation();
  const state = useMemo(
    () => (hasLeft ? undefined : { from: pathname + search }),
    [hasLeft, pathname, search],
  );
  return (
    <Loaded
      remote={account}
      errorMessage="No se pudo comprobar tu sesión."
      onRetry={restore}
      isPage
    >
      {(known) =>
        known && admits(known) ? (
          <Fragment key={occupantOf(known)}>{children(known)}</Fragment>
        ) : (
          <Navigate to={signInPath} state={state} replace />
        )
      }
    </Loaded>
  );
}
