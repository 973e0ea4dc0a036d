import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Card } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import type { OwnCardProps } from '@/shared/kept-card/keeping';
import { useKeptCard } from '@/shared/kept-card/keptCard';
import { onRefresh } from '@/shared/live/refresh';
import { useSiteStore } from '@/shared/site/siteStore';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Birthday } from './Birthday';
import { Gifts } from './Gifts';
import { Movements } from './Movements';
import { Notices } from './Notices';
import styles from './OwnCard.module.css';
import { useOwnCardStore } from './ownCardStore';
import { Promotions } from './Promotions';
import { useOtherKeptCard } from './useOtherKeptCard';
import { WalletButtons } from './WalletButtons';

/** All that a card shows only with its key. */
export default function OwnCard({ business, card, cardKey: key }: OwnCardProps): ReactNode {
  const { slug } = business;
  const { customerId } = card;
  const access = useMemo(() => ({ slug, customerId, key }), [slug, customerId, key]);
  const { details, shownKey, detailsLoader, keepDetails } = useOwnCardStore();
  const reload = useLoad(detailsLoader, access);
  const { site, load: loadSite } = useSiteStore();
  useRefreshOnChange(card);
  useOtherKeptCard(access);
  const isKept = useKeptCard(slug)?.customerId === customerId;
  useEffect(() => {
    if (isKept) keepDetails(access);
  }, [isKept, access, keepDetails]);
  // Wallets and notices wait for the site's settings, which an app opened offline has missed.
  useEffect(() => (site ? undefined : onRefresh(loadSite)), [site, loadSite]);

  if (details.value && shownKey !== key) return null;
  return (
    <Loaded
      remote={details}
      errorMessage="No se pudo cargar el resto de tu tarjeta."
      onRetry={reload}
    >
      {({ gifts = [], birthday = null, stampsExpireOn, subscriptionIds }) => (
        <>
          <WalletButtons access={access} />
          <div className={styles.sheet}>
            <Gifts gifts={gifts} />
            <Notices shown={{ business, card }} access={access} listedIds={subscriptionIds} />
            <Promotions shown={{ business, card }} access={access} />
            <Movements access={access} stampsExpireOn={stampsExpireOn} />
            <Birthday access={access} birthday={birthday} gift={business.program.birthdayGift} />
          </div>
        </>
      )}
    </Loaded>
  );
}

/** The card's stream carries nothing that needs the key, so each change means reading that again. */
function useRefreshOnChange(card: Card): void {
  const { detailsLoader, movementsPager } = useOwnCardStore();
  const now = JSON.stringify(card);
  const seen = useRef(now);
  useEffect(() => {
    if (seen.current === now) return;
    seen.current = now;
    detailsLoader.refresh();
    movementsPager.refresh();
  }, [now, detailsLoader, movementsPager]);
}
