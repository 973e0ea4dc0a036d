import { useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useLocation, useNavigate } from 'react-router';
import { tabMemory } from '@/shared/device/storage';
import { type CardAddress, cardPath } from './cardAddress';

// A tab shows one person's card for each business: its holder's. An address names the holder only
// when it is first arrived at. One that Back or Forward returns to may be an earlier person's, and
// gives way to the holder.

const SEEN = { isSeen: true };

/** Stands in where the browser allows no storage. */
const holders = new Map<string, string>();

/** Empty when nobody has said who they are. Undefined before the tab's first visit. */
export function holderOf(slug: string): string | undefined {
  return tabMemory.recall<string>(`holder.${slug}`) ?? holders.get(slug);
}

/** Whether the card that the address names may be shown. If not, the address is being replaced. */
export function useHolder({ slug, customerId }: CardAddress): boolean {
  const { state, pathname, search, hash } = useLocation();
  const navigate = useNavigate();
  const isAway = useIsInBackForwardCache();
  const isSeen = state?.isSeen === true;
  const holder = (isSeen ? holderOf(slug) : undefined) ?? customerId;

  useLayoutEffect(() => {
    if (isAway) return;
    holders.set(slug, holder);
    tabMemory.remember(`holder.${slug}`, holder);
  }, [slug, holder, isAway]);

  useEffect(() => {
    if (isAway || (isSeen && holder === customerId)) return;
    const own = { pathname: pathname.toLowerCase(), search, hash };
    const address = holder === customerId ? own : cardPath({ slug, customerId: holder });
    navigate(address, { replace: true, state: SEEN });
  }, [slug, holder, customerId, isSeen, isAway, pathname, search, hash, navigate]);

  return !isAway && holder === customerId;
}

/** A browser may keep a page whole and show it again on Back, after the holder has changed. */
function useIsInBackForwardCache(): boolean {
  const [isAway, setIsAway] = useState(false);
  useEffect(() => {
    const onChange = ({ type }: Event): void => flushSync(() => setIsAway(type === 'pagehide'));
    window.addEventListener('pagehide', onChange);
    window.addEventListener('pageshow', onChange);
    return () => {
      window.removeEventListener('pagehide', onChange);
      window.removeEventListener('pageshow', onChange);
    };
  }, []);
  return isAway;
}
