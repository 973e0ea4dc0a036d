import type { ReactNode } from 'react';
import { usePairedTillStore, workingTill } from '@/shared/session/pairedTill';
import { useSessionStore } from '@/shared/session/sessionStore';
import { ActionButton } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import styles from './TillPage.module.css';

/** Reminds a person who has signed in on a paired till not to leave their account open on it. */
export function GuestNotice(): ReactNode {
  const name = usePairedTillStore(({ paired }) => workingTill(paired)?.till.name);
  const signOut = useSessionStore((state) => state.signOut);
  if (!name) return null;
  return (
    <div className={styles.queueNotice} data-screen-only>
      <Notice tone="info">
        <p>Tu cuenta está abierta en la caja «{name}». Ciérrala al terminar.</p>
        <Actions>
          <ActionButton variant="secondary" action={signOut}>
            Salir y volver a la caja
          </ActionButton>
        </Actions>
      </Notice>
    </div>
  );
}
