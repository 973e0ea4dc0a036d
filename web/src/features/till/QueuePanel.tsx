import { type ReactNode, useState } from 'react';
import { formatMoment } from '@/shared/format/dates';
import { formatPesos } from '@/shared/format/pesos';
import { countOf } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { startAtTop } from '@/shared/ui/layout/startAtTop';
import { MoveStampDialog } from './MoveStampDialog';
import { asPromised } from './promised';
import { useQueuedStamps } from './QueueNotice';
import { awaitsReopening, discard, isOwn, resend } from './sender';
import { holderOf, type QueuedStamp, senderOf } from './stampQueue';
import { useTillStore } from './tillStore';

/** The stamps that are on this device and not on the server. */
export function QueuePanel(): ReactNode {
  const { business, role } = useWorkspace();
  const stamps = useQueuedStamps(business.id);
  if (stamps.length === 0) return null;
  const stranded = stamps.filter((stamp) => !isOwn(stamp) && !stamp.refusal);
  const applyAll = role === 'owner' && stranded.length > 1 && (
    <ActionButton action={() => Promise.all(stranded.map((stamp) => resend(stamp)))}>
      Aplicar todos
    </ActionButton>
  );
  const skipsLimits =
    role === 'owner' && business.program.cashierLimits && stamps.some(isAppliedByOwner);
  return (
    <Panel title="Sellos en este dispositivo" action={applyAll}>
      {skipsLimits && (
        <Note>Los sellos que tú apliques cuentan aunque pasen los límites de tus cajeros.</Note>
      )}
      <Rows>
        {stamps.map((stamp) => (
          <li key={stamp.key}>
            <Entry title={holderOf(stamp)}>
              {formatMoment(stamp.givenAt, business)} ·{' '}
              {stamp.amountCentavos && `Compra de ${formatPesos(stamp.amountCentavos)} · `}
              {standingOf(stamp)}
            </Entry>
            {(isOwn(stamp) ? stamp.refusal : role === 'owner') && <Remedies stamp={stamp} />}
          </li>
        ))}
      </Rows>
    </Panel>
  );
}

function isAppliedByOwner(stamp: QueuedStamp): boolean {
  return !isOwn(stamp) || (stamp.till !== undefined && stamp.refusal !== undefined);
}

function Remedies({ stamp }: { stamp: QueuedStamp }): ReactNode {
  const { business } = useWorkspace();
  const find = useTillStore((state) => state.find);
  const [dialog, setDialog] = useState<'move' | 'discard'>();
  const close = (): void => setDialog(undefined);
  const canMove = stamp.refusal && !stamp.isUndone && stamp.businessId === business.id;
  const promised = asPromised(stamp, business.program.bonuses, business);

  function enrol(): void {
    find({ phone: stamp.phone }, stamp);
    startAtTop();
  }

  return (
    <Actions>
      {canMove && !stamp.customerId && <Button onClick={enrol}>Crear su tarjeta</Button>}
      {canMove && stamp.isAmountRefused && (
        <ActionButton action={() => resend(stamp, promised)}>
          Dar {countOf(promised.quantity * promised.multiplier, 'sello')} sin monto
        </ActionButton>
      )}
      {canMove && (
        <Button variant="secondary" onClick={() => setDialog('move')}>
          Corregir el número
        </Button>
      )}
      <ActionButton variant="secondary" action={() => resend(stamp)}>
        {isOwn(stamp) ? 'Reintentar' : 'Aplicar'}
      </ActionButton>
      <Button variant="secondary" onClick={() => setDialog('discard')}>
        Descartar
      </Button>
      {dialog === 'move' && <MoveStampDialog stamp={stamp} onClose={close} />}
      {dialog === 'discard' && (
        <ConfirmDialog
          title={stamp.isUndone ? '¿Descartar esta corrección?' : '¿Descartar este sello?'}
          confirmLabel="Sí, descartar"
          onConfirm={async () => discard(stamp)}
          onClose={close}
        >
          <p>Se borra de este dispositivo y ya no se enviará.</p>
        </ConfirmDialog>
      )}
    </Actions>
  );
}

function standingOf(stamp: QueuedStamp): string {
  const { isUndone, refusal, userName } = stamp;
  if (refusal) return `${isUndone ? 'No se pudo deshacer' : `Lo dio ${userName}`}. ${refusal}`;
  const fate = isUndone ? 'Quedará deshecho' : 'Se enviará';
  if (isOwn(stamp) && awaitsReopening(stamp)) return `${fate} si el negocio se reabre.`;
  if (isOwn(stamp))
    return isUndone ? 'Quedará deshecho al volver la conexión.' : 'Se enviará solo.';
  if (stamp.till && !stamp.appliedBy) {
    const origin = stamp.till.memberId
      ? `Lo dio ${userName}, y su caja`
      : `Se dio en la caja «${stamp.till.name}», que`;
    return `${origin} ya no está vinculada. ${fate} si el dueño lo aplica.`;
  }
  return `${fate} cuando ${senderOf(stamp).name} vuelva a entrar, o si el dueño lo aplica.`;
}
