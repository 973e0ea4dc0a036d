import type { ReactNode } from 'react';
import type { Reach } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { useWorkspace } from '@/shared/session/workspace';
import { LOADING } from '@/shared/store/remote';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { ConsentAdvice } from './ConsentSummary';
import type { Group } from './draft';
import styles from './Messages.module.css';
import { useMessagesStore } from './messagesStore';
import { reachableIn, tellChannels, tellLeftOut, tellWait } from './sentences';

export function ReachSummary({ group }: { group: Group | undefined }): ReactNode {
  return (
    <Panel title="A cuántos puede llegar hoy">
      <div aria-live="polite" className={styles.reach}>
        {group ? (
          <Counted group={JSON.stringify(group)} />
        ) : (
          <Note>Escribe de 7 a 365 días sin venir para contarlos.</Note>
        )}
      </div>
    </Panel>
  );
}

/** Shows figures only while they answer the group that is on screen. */
function Counted({ group }: { group: string }): ReactNode {
  const { reach, reached, reachLoader } = useMessagesStore();
  const reload = useLoad(reachLoader, useDebounced(group));
  // Neither the hour nor a new subscription is an event.
  usePolling(reload);
  return (
    <Loaded
      remote={reached === group ? reach : LOADING}
      errorMessage="No se pudieron contar."
      onRetry={reload}
    >
      {(loaded) => <Breakdown reach={loaded} />}
    </Loaded>
  );
}

function Breakdown({ reach }: { reach: Reach }): ReactNode {
  const { business } = useWorkspace();
  const { customers, withConsent, sendsAt } = reach;
  if (customers === 0) return <Note>Hoy no hay nadie en este grupo.</Note>;
  return (
    <>
      <p className={styles.sentence}>
        A {formatCount(reachableIn(reach))} de {countOf(customers, 'cliente')}
      </p>
      <ul className={styles.bullets}>
        {[...tellChannels(reach), ...tellLeftOut(reach)].map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      {withConsent === 0 && (
        <ConsentAdvice title="Aún no puedes escribirle a nadie de este grupo." />
      )}
      {withConsent > 0 && sendsAt && <Notice tone="info">{tellWait(sendsAt, business)}</Notice>}
    </>
  );
}
