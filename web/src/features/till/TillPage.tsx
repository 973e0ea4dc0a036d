import { ScanLine, UserRoundCog } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { onRefresh } from '@/shared/live/refresh';
import { useSessionStore } from '@/shared/session/sessionStore';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { Note, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { useAttendant, useTill } from './attendant';
import { BonusSign } from './BonusSign';
import { ClaimEntry } from './ClaimEntry';
import { QueuePanel } from './QueuePanel';
import { QuickEnrolment } from './QuickEnrolment';
import { ServingPanel } from './ServingPanel';
import { leaveShift } from './shifts';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';

export default function TillPage(): ReactNode {
  const { turn, cardLoader, next } = useTillStore();
  const membership = useSessionStore((state) => state.membership);
  const attendant = useAttendant();
  useEffect(() => next, [next]);
  useEffect(() => onRefresh(cardLoader.refresh), [cardLoader]);

  return (
    <Stack>
      <PageHeader title="Caja" action={<ChangeOfShift />} />
      <BonusSign />
      <div className={styles.till} data-step={turn?.step ?? 'free'}>
        <ClaimEntry />
        <section className={styles.turn} aria-label="Cliente en turno" aria-live="polite">
          {!turn && (
            <EmptyState
              icon={ScanLine}
              title={`Atiende ${attendant?.name ?? membership?.displayName}`}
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

/** A person signs out, staff hand over, and a till with no staff has no shifts. */
function ChangeOfShift(): ReactNode {
  const signOut = useSessionStore((state) => state.signOut);
  const till = useTill();
  const look = { variant: 'quiet', icon: UserRoundCog, children: 'Cambiar de turno' } as const;
  if (!till) return <ActionButton {...look} action={signOut} />;
  return till.staff.length > 0 && <Button {...look} onClick={leaveShift} />;
}
