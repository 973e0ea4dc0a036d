import { Gift as GiftIcon, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer, Gift } from '../api/types';
import { formatDay } from '../format/dates';
import { useIsOffline } from '../hooks/useIsOffline';
import { useIsOnScreen } from '../hooks/useIsOnScreen';
import { toast } from '../toasts/toastStore';
import { ActionButton } from '../ui/Button';
import { Entry } from '../ui/Entry';
import { Note } from '../ui/Layout';
import { redeemGift, undoEntry } from './calls';
import { occasionOf } from './gifts';
import styles from './WaitingGifts.module.css';

interface WaitingGiftsProps {
  customer: Customer;
  /** Takes the customer as a redemption, or its undoing, has left them. */
  onChange: (customer: Customer) => void;
}

interface Row {
  gift: Gift;
  /** The position that undoes its redemption, once it was redeemed here. */
  redemption?: number;
}

/** A customer's gifts, each redeemed in one tap. One that was keeps its row, to be undone. */
export function WaitingGifts({ customer, onChange }: WaitingGiftsProps): ReactNode {
  const isOffline = useIsOffline();
  const isOnScreen = useIsOnScreen();
  const [redeemed, setRedeemed] = useState<Row[]>([]);
  const stillRedeemed = redeemed.filter(
    ({ gift }) => !customer.gifts.some(({ id }) => id === gift.id),
  );
  const rows: Row[] = [...customer.gifts.map((gift) => ({ gift })), ...stillRedeemed].sort(
    (a, b) => Number(a.gift.id) - Number(b.gift.id),
  );
  const forget = ({ id }: Gift): void =>
    setRedeemed((all) => all.filter(({ gift }) => gift.id !== id));

  function redeem(gift: Gift): Promise<unknown> {
    return redeemGift(customer, gift, (done) => {
      onChange(done);
      forget(gift);
      setRedeemed((all) => [...all, { gift, redemption: done.position }]);
      if (!isOnScreen()) toast.success(`Regalo canjeado para ${done.name}: «${gift.reward}».`);
    });
  }

  function undo(gift: Gift, position: number): Promise<unknown> {
    return undoEntry(customer.id, { position }, (undone) => {
      onChange(undone);
      forget(gift);
    });
  }

  if (rows.length === 0) return null;
  return (
    <div>
      <ul className={styles.gifts} aria-label="Regalos" aria-live="polite">
        {rows.map(({ gift, redemption }) => (
          <li key={gift.id} data-redeemed={Boolean(redemption)}>
            <Entry title={gift.reward}>{redemption ? 'Regalo canjeado' : tellTerms(gift)}</Entry>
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
                disabled={isOffline}
                aria-label={`Canjear ${gift.reward}`}
                action={() => redeem(gift)}
              >
                Canjear
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
      {isOffline && <Note>Para canjear regalos hace falta internet.</Note>}
    </div>
  );
}

function tellTerms(gift: Gift): string {
  return occasionOf(gift) + (gift.expiresOn ? `, hasta el ${formatDay(gift.expiresOn)}` : '');
}
