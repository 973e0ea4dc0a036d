import type { ReactNode } from 'react';
import { countOf } from '@/shared/format/text';
import { usePairedTillStore } from '@/shared/session/pairedTill';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Notice } from '@/shared/ui/feedback/Notice';
import { countStamps, holderOf, type QueuedStamp, useQueueStore } from './stampQueue';

/** Enough to recognise them by, without pushing the sign-in form out of reach. */
const MOST_LISTED = 3;

/** What this device still holds, for whoever is about to sign in on it. */
export function SignInNotice(): ReactNode {
  const { stamps } = useQueueStore();
  const { paired } = usePairedTillStore();
  if (paired?.isRevoked) return <Revoked name={paired.account.till.name} stamps={stamps} />;
  if (stamps.length === 0) return null;
  return (
    <Notice tone="alert">
      Este dispositivo guarda {countOf(countStamps(stamps), 'sello')} sin aplicar. Al entrar, revisa
      la Caja.
    </Notice>
  );
}

function Revoked({ name, stamps }: { name: string; stamps: QueuedStamp[] }): ReactNode {
  return (
    <Notice tone="alert">
      <strong>La caja «{name}» ya no está vinculada.</strong>
      {stamps.length === 0 ? (
        <p>Para usarla de nuevo, pide un código al dueño.</p>
      ) : (
        <>
          <p>
            Guarda {countOf(countStamps(stamps), 'sello')} sin enviar. Para aplicar lo pendiente, el
            dueño inicia sesión aquí y abre la Caja.
          </p>
          <Rows label="Sellos sin enviar">
            {stamps.slice(0, MOST_LISTED).map((stamp) => (
              <li key={stamp.key}>
                <Entry title={holderOf(stamp)}>Lo dio {stamp.userName}</Entry>
              </li>
            ))}
            {stamps.length > MOST_LISTED && <li>Y {stamps.length - MOST_LISTED} más.</li>}
          </Rows>
        </>
      )}
    </Notice>
  );
}
