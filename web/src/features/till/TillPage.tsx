import { ScanLine, UserRoundCog } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { useSessionStore } from '@/shared/session/sessionStore';
import { ActionButton } from '@/shared/ui/Button';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Note, Stack } from '@/shared/ui/Layout';
import { PageHeader } from '@/shared/ui/PageHeader';
import { Spinner } from '@/shared/ui/Spinner';
import { ClaimEntry } from './ClaimEntry';
import { QueuePanel, WaitingCount } from './QueuePanel';
import { QuickEnrolment } from './QuickEnrolment';
import { ServingPanel } from './ServingPanel';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';

export default function TillPage(): ReactNode {
  const { turn, next } = useTillStore();
  const { membership, signOut } = useSessionStore();
  useEffect(() => next, [next]);

  return (
    <Stack>
      <PageHeader
        title="Caja"
        action={
          <ActionButton variant="quiet" icon={UserRoundCog} action={signOut}>
            Cambiar de turno
          </ActionButton>
        }
      />
      <WaitingCount />
      <div className={styles.till} data-step={turn.step}>
        <ClaimEntry />
        <section className={styles.turn} aria-label="Cliente en turno" aria-live="polite">
          {turn.step === 'free' && (
            <EmptyState
              icon={ScanLine}
              title={`Atiende ${membership?.displayName}`}
              description="Escanea el código QR de la tarjeta o escribe el teléfono del cliente."
            />
          )}
          {turn.step === 'finding' && <Spinner />}
          {turn.step === 'enrolling' && <QuickEnrolment key={turn.phone} phone={turn.phone} />}
          {turn.step === 'serving' && <ServingPanel turn={turn} />}
        </section>
      </div>
      <QueuePanel />
      {!CAN_OPEN_OFFLINE && (
        <Note>
          Esta dirección no usa HTTPS: no hay cámara, y sin internet la caja sigue sellando solo
          mientras no cierres ni recargues la página.
        </Note>
      )}
    </Stack>
  );
}
