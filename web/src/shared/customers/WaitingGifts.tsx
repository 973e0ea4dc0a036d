import { Gift as GiftIcon, Undo2 } from 'lucide-react';
import { type ReactNode, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import type { Customer, Gift } from '../api/types';
import { formatDay } from '../format/dates';
import { useIsOffline } from '../hooks/useIsOffline';
import { useIsOnScreen } from '../hooks/useIsOnScreen';
import { useWorkspace } from '../session/workspace';
import { toast } from '../toasts/toastStore';
import { ActionButton } from '../ui/controls/Button';
import { Entry } from '../ui/data/Entry';
import { Note } from '../ui/layout/Layout';
import { shieldPage } from '../writes/secondTap';
import { redeemGift, undoEntry } from './calls';
import { occasionOf } from './gifts';
import styles from './WaitingGifts.module.css';

interface WaitingGiftsProps {
  customer: Customer;
  /** Takes the customer as a redemption, or its undoing, has left them. */
  onChange: (customer: Customer) => void;
  /** The ids of the gifts that this screen has itself taken back, which leave no row. */
  withdrawn?: string[];
}

interface Row {
  gift: Gift;
  /** Its redemption has left, and the outcome is not known yet. */
  isPending?: boolean;
  /** The position that undoes its redemption, once it was redeemed here. */
  redemption?: number;
}

/**
 * A customer's gifts, each redeemed in one tap. A gift keeps its row once it no longer waits, or the
 * next one's button would slide under the finger.
 */
export function WaitingGifts({ customer, onChange, withdrawn }: WaitingGiftsProps): ReactNode {
  const isOffline = useIsOffline();
  const isClosed = Boolean(useWorkspace().business.closure);
  const isOnScreen = useIsOnScreen();
  const [seen, setSeen] = useState<Row[]>([]);
  const unseen = customer.gifts.filter(({ id }) => !seen.some(({ gift }) => gift.id === id));
  if (unseen.length > 0) setSeen([...seen, ...unseen.map((gift) => ({ gift }))]);
  const waits = ({ id }: Gift): boolean => customer.gifts.some((gift) => gift.id === id);
  const rows = seen
    .filter(({ gift }) => waits(gift) || !withdrawn?.includes(gift.id))
    .map((row) => ({
      gift: row.gift,
      redemption: waits(row.gift) ? undefined : row.redemption,
      isGone: !waits(row.gift) && !row.isPending && !row.redemption,
    }))
    .sort((a, b) => Number(a.gift.id) - Number(b.gift.id));
  const list = useShieldWhenRowsMove(rows.map(({ gift }) => `${gift.id},`).join(''));
  const amend = ({ id }: Gift, changes: Partial<Row>): void =>
    setSeen((all) => all.map((row) => (row.gift.id === id ? { ...row, ...changes } : row)));

  async function redeem(gift: Gift): Promise<void> {
    amend(gift, { isPending: true, redemption: undefined });
    await redeemGift(customer, gift, (done) => {
      onChange(done);
      amend(gift, { redemption: done.position });
      if (!isOnScreen()) toast.success(`Regalo canjeado para ${done.name}: «${gift.reward}».`);
    });
    amend(gift, { isPending: false });
  }

  function undo(gift: Gift, position: number): Promise<unknown> {
    return undoEntry(customer.id, { position }, (undone) => {
      onChange(undone);
      amend(gift, { redemption: undefined });
    });
  }

  if (rows.length === 0) return null;
  return (
    <div>
      <ul ref={list} className={styles.gifts} aria-label="Regalos" aria-live="polite">
        {rows.map(({ gift, redemption, isGone }) => (
          <li key={gift.id} data-redeemed={Boolean(redemption)} data-gone={isGone}>
            <Entry title={gift.reward}>
              <span className={styles.terms}>
                <span>{tellTerms(gift)}</span>
                {redemption && <span>Regalo canjeado</span>}
                {isGone && <span>Ya no disponible</span>}
              </span>
            </Entry>
            {redemption ? (
              <ActionButton
                variant="secondary"
                icon={Undo2}
                disabled={isOffline}
                aria-label={`Deshacer el canje de ${gift.reward}`}
                action={() => undo(gift, redemption)}
              >
                Deshacer
              </ActionButton>
            ) : (
              <ActionButton
                variant="success"
                icon={GiftIcon}
                disabled={isOffline || isClosed || isGone}
                aria-label={`Canjear ${gift.reward}`}
                action={() => redeem(gift)}
              >
                Canjear
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
      {isClosed && <Note>Mientras el negocio esté cerrado no se canjean regalos.</Note>}
      {isOffline && <Note>Para canjear regalos hace falta internet.</Note>}
    </div>
  );
}

/** Rows still move when one comes in above them, or when a dialog grows or shrinks around them. */
function useShieldWhenRowsMove(ids: string): RefObject<HTMLUListElement | null> {
  const list = useRef<HTMLUListElement>(null);
  const shown = useRef('');
  useLayoutEffect(() => {
    const dialog = list.current?.closest('dialog') ?? undefined;
    const haveMoved = dialog ? ids !== shown.current : !ids.startsWith(shown.current);
    if (shown.current && haveMoved) shieldPage(dialog);
    shown.current = ids;
  }, [ids]);
  return list;
}

function tellTerms(gift: Gift): string {
  return occasionOf(gift) + (gift.expiresOn ? `, hasta el ${formatDay(gift.expiresOn)}` : '');
}
