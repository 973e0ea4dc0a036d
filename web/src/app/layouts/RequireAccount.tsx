import { type ReactNode, useMemo } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useLoad } from '@/shared/hooks/useLoad';
import { type Account, useSessionStore } from '@/shared/session/sessionStore';
import { Loaded } from '@/shared/ui/Loaded';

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
  const { account, hasLeft, restore } = useSessionStore();
  const reload = useLoad(restore);
  const { pathname, search } = useLocation();
  const state = useMemo(
    () => (hasLeft ? undefined : { from: pathname + search }),
    [hasLeft, pathname, search],
  );
  return (
    <Loaded remote={account} errorMessage="No se pudo comprobar tu sesión." onRetry={reload} isPage>
      {(known) =>
        known && admits(known) ? (
          children(known)
        ) : (
          <Navigate to={signInPath} state={state} replace />
        )
      }
    </Loaded>
  );
}
