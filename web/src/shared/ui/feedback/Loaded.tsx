import { CloudOff, RotateCw, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { failureOf } from '../../api/failure';
import type { Problem } from '../../api/types';
import type { Remote } from '../../store/remote';
import { ActionButton } from '../controls/Button';
import { EmptyState } from './EmptyState';
import { Spinner } from './Spinner';

interface Recovery {
  errorMessage: string;
  onRetry: () => Promise<unknown>;
  /** Makes the error the page's main heading. */
  isPage?: boolean;
}

interface LoadedProps<Value> extends Recovery {
  remote: Remote<Value>;
  children: (value: Value) => ReactNode;
}

/** A spinner, then either the children or an error with a way to try again. */
export function Loaded<Value>({ remote, children, ...recovery }: LoadedProps<Value>): ReactNode {
  if (remote.status === 'loading') return <Spinner />;
  if (remote.status === 'failed') return <LoadFailure problem={remote.problem} {...recovery} />;
  return children(remote.value);
}

function LoadFailure({
  problem,
  errorMessage,
  onRetry,
  isPage,
}: Recovery & { problem: Problem }): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={problem.code === 'unavailable' ? CloudOff : TriangleAlert}
        title={errorMessage}
        description={failureOf(problem, errorMessage).cause}
        isPage={isPage}
      >
        <ActionButton variant="secondary" icon={RotateCw} action={onRetry}>
          Reintentar
        </ActionButton>
      </EmptyState>
    </div>
  );
}
