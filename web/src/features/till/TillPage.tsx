import { ScanLine, UserRoundCog } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { onRefresh } from '@/shared/live/refresh';
import { useSessionStore } from '@/shared/session/sessionStore';
import { ActionButton } from '@/shared/ui/Button';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Note, Stack } from '@/shared/ui/Layout';
import { PageHeader } from '@/shared/ui/PageHeader';
import { Spinner } from '@/shared/ui/Spinner';
import { BonusSign } from './BonusSign';
import { ClaimEntry } from './ClaimEntry';
import { QueuePanel } from './QueuePanel';
import { QuickEnrolment } from './QuickEnrolment';
import { ServingPanel } from './ServingPanel';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';

export default function TillPage(): ReactNode {
  const { turn, cardLoader, next } = useTillStore();
  const { membership, signOut } = useSessionStore();
  useEffect(() => next, [next]);
  useEffect(() => onRefresh(cardLoader.refresh), [cardLoader]);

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
      <BonusSign />
      <div className={styles.till} data-step={turn?.step ?? 'free'}>
        <ClaimEntry />
        <section className={styles.turn} aria-label="Cliente en turno" aria-live="polite">
          {!turn && (
            <EmptyState
              icon={ScanLine}
              title={`Atiende ${membership?.displayName}`}
              description="Escanea el código QR de la tarjeta o escribe el teléfono del cliente."
            />
          )}
          {turn?.step === 'finding' && <Spinner />}
          {turn?.step === 'enrolling' && <QuickEnrolment key={turn.claim.phone} turn={turn} />}
          {turn?.step === 'serving' && (
            <ServingPanel key={turn.claim.phone ?? turn.claim.customerId} turn={turn} />
          )}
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
