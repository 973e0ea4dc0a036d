import { MessageCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer } from '../api/types';
import { whatsAppLink } from '../format/whatsApp';
import { formatPhone } from '../forms/phone';
import { useLoad } from '../hooks/useLoad';
import { useWorkspace } from '../session/workspace';
import { Button, ButtonLink } from '../ui/controls/Button';
import { ConfirmDialog, Dialog } from '../ui/dialogs/Dialog';
import { Loaded } from '../ui/feedback/Loaded';
import { Actions, Note } from '../ui/layout/Layout';
import { QrCode } from '../ui/sharing/QrCode';
import styles from './CardKeyDialog.module.css';
import { type Handover, useCardKeyStore } from './cardKeyStore';

interface CardKeyDialogProps {
  customer: Customer;
  onClose: () => void;
}

/** The confirmation takes the code's place, so the key is dropped and read afresh after it. */
export function CardKeyDialog({ customer, onClose }: CardKeyDialogProps): ReactNode {
  const [isReplacing, setIsReplacing] = useState(false);
  return isReplacing ? (
    <ReplaceDialog customer={customer} onClose={() => setIsReplacing(false)} />
  ) : (
    <HandoverDialog customer={customer} onReplace={() => setIsReplacing(true)} onClose={onClose} />
  );
}

function HandoverDialog({
  customer,
  onReplace,
  onClose,
}: CardKeyDialogProps & { onReplace: () => void }): ReactNode {
  const { handover, loader } = useCardKeyStore();
  const reload = useLoad(loader, customer.id);
  return (
    <Dialog title={`La tarjeta de ${customer.name}`} onClose={onClose}>
      <div className={styles.handover}>
        <Loaded remote={handover} errorMessage="No se pudo cargar su enlace." onRetry={reload}>
          {(loaded) => <Ways {...loaded} />}
        </Loaded>
      </div>
      <Actions>
        <Button variant="quiet" disabled={!handover.value} onClick={onReplace}>
          Reemplazar enlace
        </Button>
        <Button variant="secondary" onClick={onClose}>
          Cerrar
        </Button>
      </Actions>
    </Dialog>
  );
}

function Ways({ link, holder }: Handover): ReactNode {
  const { name } = useWorkspace().business;
  const message = `¡Hola, ${holder.givenName}! Esta es tu tarjeta de ${name}. El enlace es solo para ti, no lo compartas: ${link}`;
  return (
    <>
      <p>Que lo escanee con la cámara de su celular.</p>
      <div className={styles.code}>
        <QrCode text={link} label={`Código QR con el enlace personal de ${holder.name}`} />
      </div>
      <Note>
        Abre su historial y sus regalos, y le deja activar avisos. Muéstralo solo a{' '}
        {holder.givenName}; si dudas de que sea su tarjeta, envíalo a su número,{' '}
        <span className={styles.phone}>{formatPhone(holder.phone)}</span>.
      </Note>
      <ButtonLink
        to={whatsAppLink(holder.phone, message)}
        target="_blank"
        rel="noreferrer"
        variant="success"
        icon={MessageCircle}
      >
        Enviar por WhatsApp
      </ButtonLink>
    </>
  );
}

function ReplaceDialog({ customer, onClose }: CardKeyDialogProps): ReactNode {
  const replace = useCardKeyStore((state) => state.replace);
  return (
    <ConfirmDialog
      title={`¿Reemplazar el enlace de ${customer.name}?`}
      confirmLabel="Sí, reemplazar"
      onConfirm={() => replace(customer)}
      onClose={onClose}
    >
      <p>Hazlo si perdió su celular o si alguien más tiene su enlace. En todos los celulares:</p>
      <ul className={styles.consequences}>
        <li>El enlace anterior deja de abrir su historial, sus regalos y su cumpleaños.</li>
        <li>Dejan de llegar los avisos.</li>
        <li>Se anulan los pases que haya guardado en Apple Wallet o Google Wallet.</li>
      </ul>
      <Note>Conserva sus sellos y sus regalos. Después tendrás que pasarle el enlace nuevo.</Note>
      {customer.acceptsPromotions && (
        <Note>
          Sigue aceptando promociones. Si alguien más dijo que sí en su lugar, pregúntale y anótalo
          en «Promociones».
        </Note>
      )}
    </ConfirmDialog>
  );
}
