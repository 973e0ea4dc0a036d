import { Gift, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Card } from '@/shared/api/types';
import { formatDate } from '@/shared/format/dates';
import styles from './CardNews.module.css';

/** What the programme has in store for this card: gifts to collect, and stamps about to lapse. */
export function CardNews({ card }: { card: Card }): ReactNode {
  const { giftsWaiting, stampsExpireOn } = card;
  return (
    <>
      {giftsWaiting > 0 && (
        <p className={styles.gifts}>
          <Gift size={22} />
          <span>
            <strong>
              {giftsWaiting === 1 ? 'Te espera 1 regalo.' : `Te esperan ${giftsWaiting} regalos.`}
            </strong>{' '}
            {giftsWaiting === 1 ? 'Pídelo' : 'Pídelos'} en caja.
          </span>
        </p>
      )}
      {stampsExpireOn && (
        <p className={styles.lastDay}>
          <Hourglass size={22} />
          <span>
            <strong>Tus sellos valen hasta el {formatDate(stampsExpireOn)}.</strong> Una visita con
            sello o un canje los renueva.
          </span>
        </p>
      )}
    </>
  );
}
