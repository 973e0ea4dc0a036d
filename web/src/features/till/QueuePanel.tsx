import { type ReactNode, useState } from 'react';
import { formatMoment } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, Button } from '@/shared/ui/Button';
import { ConfirmDialog } from '@/shared/ui/Dialog';
import { Entry } from '@/shared/ui/Entry';
import { Actions } from '@/shared/ui/Layout';
import { Notice } from '@/shared/ui/Notice';
import { Panel } from '@/shared/ui/Panel';
import { Rows } from '@/shared/ui/Rows';
import { startAtTop } from '@/shared/ui/startAtTop';
import type { QueuedStamp } from './stampQueue';
import { isOwn, useTillStore } from './tillStore';

export function WaitingCount(): ReactNode {
  const own = useTillStore((state) => state.queue).filter(isOwn);
  const refusedCount = own.filter(({ refusal }) => refusal).length;
  const waitingCount = own.length - refusedCount;
  if (own.length === 0) return null;
  return (
    <Notice tone="alert">
      {waitingCount > 0 && <strong>{countOf(waitingCount, 'sello')} por enviar</strong>}
      {refusedCount > 0 && (
        <strong>{countOf(refusedCount, 'sello')} por revisar, aquí abajo</strong>
      )}
    </Notice>
  );
}

/** The stamps that are on this device and not on the server. */
export function QueuePanel(): ReactNode {
  const { business } = useWorkspace();
  const stamps = useTillStore((state) => state.queue).filter(
    (stamp) => isOwn(stamp) || stamp.businessId === business.id,
  );
  if (stamps.length === 0) return null;
  return (
    <Panel title="Sellos en este dispositivo">
      <Rows>
        {stamps.map((stamp) => (
          <li key={stamp.key}>
            <Entry title={holderOf(stamp)}>
              {formatMoment(stamp.givenAt, business.timeZone)} ·{' '}
              {stamp.refusal ??
                (isOwn(stamp)
                  ? 'Se enviará solo.'
                  : `Se enviará cuando ${stamp.userName} vuelva a entrar.`)}
            </Entry>
            {stamp.refusal && <Remedies stamp={stamp} />}
          </li>
        ))}
      </Rows>
    </Panel>
  );
}

function Remedies({ stamp }: { stamp: QueuedStamp }): ReactNode {
  const { business } = useWorkspace();
  const { find, retry, discard } = useTillStore();
  const [isConfirming, setIsConfirming] = useState(false);
  const canEnrol = isOwn(stamp) && !stamp.customerId && stamp.businessId === business.id;

  function enrol(): void {
    find({ phone: stamp.phone });
    startAtTop();
  }

  return (
    <Actions>
      {canEnrol && <Button onClick={enrol}>Crear su tarjeta</Button>}
      {isOwn(stamp) && (
        <ActionButton variant="secondary" action={() => retry(stamp)}>
          Reintentar
        </ActionButton>
      )}
      <Button variant="secondary" onClick={() => setIsConfirming(true)}>
        Descartar
      </Button>
      {isConfirming && (
        <ConfirmDialog
          title="¿Descartar este sello?"
          confirmLabel="Sí, descartar"
          onConfirm={async () => discard(stamp)}
          onClose={() => setIsConfirming(false)}
        >
          <p>No llegará a ninguna tarjeta.</p>
        </ConfirmDialog>
      )}
    </Actions>
  );
}

function holderOf({ customerName, phone }: QueuedStamp): string {
  return customerName ?? (phone ? formatPhone(phone) : 'Tarjeta escaneada');
}
