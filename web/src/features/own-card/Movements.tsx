import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CardMovement } from '@/shared/api/types';
import { formatDate, formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import type { CardAccess } from '@/shared/kept-card/cardAddress';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { Entry } from '@/shared/ui/data/Entry';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Note } from '@/shared/ui/layout/Layout';
import { describeMovement } from './describeMovement';
import styles from './OwnCard.module.css';
import { useOwnCardStore } from './ownCardStore';
import { FoldedTopic } from './Topic';

export function Movements({
  access,
  stampsExpireOn,
}: {
  access: CardAccess;
  stampsExpireOn: string | null;
}): ReactNode {
  return (
    <FoldedTopic icon={History} title="Tus movimientos">
      {stampsExpireOn && <Note>Tus sellos valen hasta el {formatDate(stampsExpireOn)}.</Note>}
      <MovementList access={access} />
    </FoldedTopic>
  );
}

function MovementList({ access }: { access: CardAccess }): ReactNode {
  const { movements, movementsPager } = useOwnCardStore();
  const reload = useLoad(movementsPager, access);
  return (
    <Loaded
      remote={movements}
      errorMessage="No se pudieron cargar tus movimientos."
      onRetry={reload}
    >
      {(list) =>
        list.items.length === 0 ? (
          <Note>Aún no hay nada. Tu primer sello aparecerá aquí.</Note>
        ) : (
          <>
            <ul className={styles.list} aria-label="Tus movimientos">
              {list.items.map((movement) => (
                <Movement key={movement.position} {...movement} />
              ))}
            </ul>
            <LoadMore list={list} onLoadMore={movementsPager.loadMore} />
          </>
        )
      }
    </Loaded>
  );
}

function Movement(movement: CardMovement): ReactNode {
  const { at, change, balance } = movement;
  return (
    <li>
      <Entry title={describeMovement(movement)}>{formatMoment(at)}</Entry>{' '}
      {change !== 0 && (
        <p className={styles.change}>
          <strong>{change > 0 ? `+${change}` : `−${-change}`}</strong> <span>Saldo: {balance}</span>
        </p>
      )}
    </li>
  );
}
