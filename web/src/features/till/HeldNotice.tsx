import type { ReactNode } from 'react';
import { countOf } from '@/shared/format/text';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { useHeldNewsStore } from './sender';
import styles from './TillPage.module.css';

/** Queued stamps that turned out held. A toast would pass unseen behind the question for a PIN. */
export function HeldNotice(): ReactNode {
  const { names } = useHeldNewsStore();
  if (names.length === 0) return null;
  const visits = countOf(names.length, 'visita pendiente quedó', 'visitas pendientes quedaron');
  return (
    <div className={styles.queueNotice} data-screen-only>
      <Notice tone="alert">
        <p>
          {visits} en espera de la aprobación del dueño: {[...new Set(names)].join(', ')}.
        </p>
        <Actions>
          <Button variant="secondary" onClick={() => useHeldNewsStore.setState({ names: [] })}>
            Entendido
          </Button>
        </Actions>
      </Notice>
    </div>
  );
}
