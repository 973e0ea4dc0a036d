import type { ReactNode } from 'react';
import { Link, useMatch } from 'react-router';
import { countOf } from '@/shared/format/text';
import { usePairedTillStore } from '@/shared/session/pairedTill';
import { Notice } from '@/shared/ui/feedback/Notice';
import { useIsUnattended } from './attendant';
import { isOwn } from './sender';
import { countStamps, type QueuedStamp, useQueueStore } from './stampQueue';
import styles from './TillPage.module.css';

/** The stamps on this device that concern whoever is working in a business. */
export function useQueuedStamps(businessId: string): QueuedStamp[] {
  const { stamps } = useQueueStore();
  // Whose they are changes when the till is revoked, or a sign-in that was left ends.
  usePairedTillStore();
  return stamps.filter((stamp) => isOwn(stamp) || stamp.businessId === businessId);
}

/** On every page, for as long as a stamp has not reached the server. */
export function QueueNotice({ businessId }: { businessId: string }): ReactNode {
  const stamps = useQueuedStamps(businessId);
  const waiting = stamps.filter((stamp) => isOwn(stamp) && !stamp.refusal);
  const undoneCount = waiting.filter(({ isUndone }) => isUndone).length;
  const waitingCount = countStamps(waiting.filter(({ isUndone }) => !isUndone));
  const stuckCount = countStamps(stamps) - countStamps(waiting);
  if (stamps.length === 0) return null;
  return (
    <div className={styles.queueNotice} data-screen-only>
      <Notice tone="alert">
        {waitingCount > 0 && <strong>{countOf(waitingCount, 'sello')} por enviar</strong>}
        {undoneCount > 0 && (
          <strong>{countOf(undoneCount, 'corrección', 'correcciones')} por enviar</strong>
        )}
        {stamps.length > waiting.length && <Stuck count={stuckCount} />}
      </Notice>
    </div>
  );
}

function Stuck({ count }: { count: number }): ReactNode {
  const isAtTill = useMatch('/app/caja');
  const isUnattended = useIsUnattended();
  const stuck = `${countOf(count, 'sello')} por revisar`;
  if (isUnattended) return <strong>{stuck} al empezar el turno</strong>;
  if (isAtTill) return <strong>{stuck}, aquí abajo</strong>;
  return <Link to="/app/caja">{stuck} en la Caja</Link>;
}
