import {
  CircleCheck,
  CloudOff,
  CloudUpload,
  Gift,
  History,
  Hourglass,
  Stamp,
  Undo2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { formatPhone } from '@/shared/forms/phone';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ActionButton, Button, ButtonLink } from '@/shared/ui/Button';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Panel } from '@/shared/ui/Panel';
import { useQueueStore } from './stampQueue';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';
import type { Receipt, Turn } from './turn';

const RECEIPT_TEXTS: Record<Receipt['kind'], string> = {
  stamp: 'Sello agregado',
  reward: 'Recompensa canjeada',
  queued: 'Sello guardado para enviar',
};

export function ServingPanel({ turn }: { turn: Turn }): ReactNode {
  const { cardSettings } = useWorkspace().business;
  const { stamp, redeem, undo, next } = useTillStore();
  const { claim, customer, receipt, isSlow, hasWritten } = turn;
  const canRedeem = customer !== undefined && customer.rewardsReady > 0;

  return (
    <div className={styles.serving}>
      <div>
        {customer ? (
          <StampCard
            design={cardSettings}
            stamps={customer.stamps}
            rewardsReady={customer.rewardsReady}
            holderName={customer.name}
            holderPhone={formatPhone(customer.phone)}
          />
        ) : (
          <Panel>
            <EmptyState
              icon={isSlow ? Hourglass : CloudOff}
              title={claim.phone ? formatPhone(claim.phone) : 'Tarjeta escaneada'}
              description={
                isSlow
                  ? 'La conexión está lenta. Ya puedes dar el sello; su tarjeta aparecerá en un momento.'
                  : 'Sin conexión puedes dar sellos; se envían solos después. Para canjear hace falta internet.'
              }
            />
          </Panel>
        )}
      </div>
      <div className={styles.actions}>
        <div className={styles.pair}>
          {receipt ? (
            <Done receipt={receipt} />
          ) : (
            <ActionButton size="large" icon={Stamp} action={() => stamp(turn)}>
              Dar sello
            </ActionButton>
          )}
          {canRedeem && receipt?.kind !== 'reward' && (
            <ActionButton
              size="large"
              variant="success"
              icon={Gift}
              action={() => redeem(turn, customer)}
            >
              Redimir
            </ActionButton>
          )}
        </div>
        <div className={styles.pair}>
          {receipt && (
            <ActionButton variant="secondary" icon={Undo2} action={() => undo(turn)}>
              Deshacer
            </ActionButton>
          )}
          {!receipt && customer && (
            <ButtonLink to={`/app/historial/${customer.id}`} variant="secondary" icon={History}>
              Historial
            </ButtonLink>
          )}
          <Button variant={receipt ? 'primary' : 'secondary'} onClick={next}>
            {receipt || hasWritten ? 'Siguiente' : 'Cancelar'}
          </Button>
        </div>
      </div>
    </div>
  );
}

function Done({ receipt }: { receipt: Receipt }): ReactNode {
  const { stamps } = useQueueStore();
  // Another tab may have sent it.
  const hasLeftQueue =
    receipt.kind === 'queued' && !stamps.some(({ key }) => key === receipt.stamp.key);
  const kind = hasLeftQueue ? 'stamp' : receipt.kind;
  const Icon = kind === 'queued' ? CloudUpload : CircleCheck;
  return (
    <p className={styles.done} data-kind={kind}>
      <Icon size={20} />
      {RECEIPT_TEXTS[kind]}
    </p>
  );
}
