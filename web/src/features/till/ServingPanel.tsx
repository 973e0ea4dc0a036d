import { CloudOff, Gift, History, Hourglass, Stamp, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CardKeyButton } from '@/shared/card-key/CardKeyButton';
import { CardKeyOffer } from '@/shared/card-key/CardKeyOffer';
import { ConsentButton } from '@/shared/customers/ConsentButton';
import { LastDay } from '@/shared/customers/LastDay';
import { WaitingGifts } from '@/shared/customers/WaitingGifts';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { hasGifts } from '@/shared/programme/rules';
import { useMultiplier } from '@/shared/programme/useMultiplier';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ActionButton, Button, ButtonLink } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { AmountPad } from './AmountPad';
import { Done } from './Done';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';
import { awaitsPurchase, type Turn } from './turn';
import { useHoldFate } from './useHoldFate';

export function ServingPanel({ turn }: { turn: Turn }): ReactNode {
  const { cardSettings, program, closure } = useWorkspace().business;
  const { stamp, redeem, showGifts, undo, next } = useTillStore();
  const multiplier = useMultiplier();
  const { claim, customer, receipt, isSlow, hasWritten } = turn;
  const holdFate = useHoldFate(receipt);
  const canUndo = receipt && !holdFate;
  const canRedeem = !closure && customer !== undefined && customer.rewardsReady > 0;
  const redeemButton = canRedeem && receipt?.kind !== 'reward' && (
    <ActionButton size="large" variant="success" icon={Gift} action={() => redeem(turn, customer)}>
      Redimir
    </ActionButton>
  );
  const stampButton = closure ? (
    <Notice tone="info">Mientras el negocio esté cerrado no se dan sellos.</Notice>
  ) : (
    <ActionButton size="large" icon={Stamp} action={() => stamp(turn, { multiplier })}>
      Dar sello
    </ActionButton>
  );
  const onlineOnly = hasGifts(program) ? 'canjear recompensas o regalos' : 'canjear';

  return (
    <div className={styles.serving}>
      <div className={styles.holder}>
        {customer ? (
          <>
            {(hasGifts(program) || customer.gifts.length > 0 || program.centavosPerStamp) && (
              // Gifts and the amount pad can leave the card out of view, and the name with it.
              <p className={styles.holderName}>
                {customer.name} · {countOf(customer.stamps, 'sello')}
              </p>
            )}
            {turn.isNew && <CardKeyOffer customer={customer} reason="enrolled" />}
            <WaitingGifts
              customer={customer}
              withdrawn={turn.withdrawnGifts}
              onChange={(changed) => showGifts(turn, changed)}
            />
            <LastDay customer={customer} />
            <StampCard
              design={cardSettings}
              stamps={customer.stamps}
              rewardsReady={customer.rewardsReady}
              holderName={customer.name}
              holderPhone={formatPhone(customer.phone)}
              milestones={program.milestones}
            />
            <Actions>
              {!turn.isNew && <CardKeyButton customer={customer} />}
              <ConsentButton customer={customer} />
            </Actions>
          </>
        ) : (
          <Panel>
            <EmptyState
              icon={isSlow ? Hourglass : CloudOff}
              title={claim.phone ? formatPhone(claim.phone) : 'Tarjeta escaneada'}
              description={
                isSlow
                  ? 'La conexión está lenta. Ya puedes dar el sello; su tarjeta aparecerá en un momento.'
                  : `Sin conexión puedes dar sellos; se envían solos después. Para ${onlineOnly} hace falta internet.`
              }
            />
          </Panel>
        )}
      </div>
      <div className={styles.actions}>
        {receipt?.kind === 'stamp' && receipt.giftNews && (
          <p className={styles.giftNews}>
            <span>{receipt.giftNews}</span>
          </p>
        )}
        {!closure && awaitsPurchase(turn) && program.centavosPerStamp ? (
          <AmountPad
            centavosPerStamp={program.centavosPerStamp}
            onGive={(purchase) => stamp(turn, { ...purchase, multiplier })}
          >
            {receipt ? <Done receipt={receipt} /> : redeemButton}
          </AmountPad>
        ) : (
          <div className={styles.pair}>
            {receipt ? <Done receipt={receipt} holdFate={holdFate} /> : stampButton}
            {redeemButton}
          </div>
        )}
        <div className={styles.pair}>
          {canUndo && (
            <ActionButton variant="secondary" icon={Undo2} action={() => undo(turn)}>
              Deshacer
            </ActionButton>
          )}
          {!canUndo && customer && (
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
