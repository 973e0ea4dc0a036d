import { type ReactNode, useEffect, useState } from 'react';
import { formatMoment } from '@/shared/format/dates';
import { useWorkspace } from '@/shared/session/workspace';
import { toastIfFailed } from '@/shared/toasts/toastStore';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { CopyLinkButton } from '@/shared/ui/sharing/CopyButton';
import { QrCode } from '@/shared/ui/sharing/QrCode';
import styles from './PairingDialog.module.css';
import { type ShownPairing, useTillsStore } from './tillsStore';

const CODE_LASTS_MS = 15 * 60_000;
const CHECK_EXPIRY_EVERY_MS = 1_000;

/** Shows a till's code until the tablet uses it, which the list of tills is the first to know. */
export function PairingDialog({ pairing }: { pairing: ShownPairing }): ReactNode {
  const { business } = useWorkspace();
  const { tills, issueCode, dismissPairing } = useTillsStore();
  const { id, name, code, link, expiresAt, receivedAt } = pairing;
  const hasExpired = useHasPassed(receivedAt + CODE_LASTS_MS);
  const pairedAt = tills.value?.items.find((till) => till.id === id)?.pairedAt;
  const close = (
    <Button variant="secondary" onClick={dismissPairing}>
      Cerrar
    </Button>
  );

  if (pairedAt && pairedAt !== pairing.pairedAt) {
    return (
      <Dialog key="paired" title="Caja vinculada" onClose={dismissPairing}>
        <Notice tone="success">«{name}» ya puede dar sellos.</Notice>
        <Actions>
          <Button onClick={dismissPairing}>Listo</Button>
        </Actions>
      </Dialog>
    );
  }
  if (hasExpired) {
    return (
      <Dialog key="expired" title="El código venció" onClose={dismissPairing}>
        <p>Crea otro cuando tengas la tableta a la mano.</p>
        <Actions>
          {close}
          <ActionButton action={() => toastIfFailed(issueCode(pairing))}>Crear código</ActionButton>
        </Actions>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Vincula «${name}»`} onClose={dismissPairing}>
      <p className={styles.steps}>
        Escanea el QR con la tableta. O abre en ella{' '}
        <strong>{link.replace(/^https?:\/\/|#.*/g, '')}</strong> y escribe el código.
      </p>
      <div className={styles.code}>
        <QrCode text={link} label="Código QR para vincular la caja" />
        <output aria-label="Código de la caja">{code}</output>
      </div>
      <Note>Sirve una sola vez y vence el {formatMoment(expiresAt, business)}</Note>
      <Actions>
        <CopyLinkButton link={link} />
        {close}
      </Actions>
    </Dialog>
  );
}

/** It looks at the clock, because a single long timer stands still while a phone sleeps. */
function useHasPassed(instant: number): boolean {
  const [passed, setPassed] = useState<number>();
  useEffect(() => {
    const timer = setInterval(() => {
      if (Date.now() >= instant) setPassed(instant);
    }, CHECK_EXPIRY_EVERY_MS);
    return () => clearInterval(timer);
  }, [instant]);
  return passed === instant;
}
