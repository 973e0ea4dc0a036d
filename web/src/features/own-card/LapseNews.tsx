import { type ReactNode, useMemo } from 'react';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import type { OwnCardProps } from '@/shared/kept-card/keeping';
import { Notice } from '@/shared/ui/feedback/Notice';
import styles from './OwnCard.module.css';
import { useOwnCardStore } from './ownCardStore';

/** Over an empty card: that its stamps lapsed, if that is why. */
export default function LapseNews({ business, card, cardKey: key }: OwnCardProps): ReactNode {
  const { slug } = business;
  const { customerId } = card;
  const access = useMemo(() => ({ slug, customerId, key }), [slug, customerId, key]);
  const { lapse, lapseLoader } = useOwnCardStore();
  useLoad(lapseLoader, access);
  if (!lapse) return null;
  const count = -lapse.change;
  return (
    <div className={styles.news}>
      <Notice tone="alert">
        <strong>
          {count === 1 ? 'Venció' : 'Vencieron'} {countOf(count, 'sello')} por no usar tu tarjeta.
        </strong>{' '}
        Con tu próxima visita empiezas de nuevo.
      </Notice>
    </div>
  );
}
