import { useSyncExternalStore } from 'react';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { forget, onChangeElsewhere, recall, remember } from '@/shared/device/storage';
import { NO_RULES } from '@/shared/programme/rules';
import { rewardsIn } from '@/shared/stamp-card/progress';

const STORAGE_PREFIX = 'card.';

/** A card that its holder chose to keep on this device, as it was last seen. One per business. */
interface KeptCard {
  business: PublicBusiness;
  card: Card;
}

// Storage is the only record of what is kept, since any tab may change it.
const watchers = new Set<() => void>();

export function keptCard(slug: string): KeptCard | undefined {
  const kept = recall<KeptCard>(STORAGE_PREFIX + slug);
  if (!kept) return undefined;
  const { stampsPerReward } = kept.business.cardSettings;
  // The first release kept no count of rewards, and the goal may have been kept later than the card.
  kept.card.rewardsReady = rewardsIn(kept.card.stamps, stampsPerReward);
  // Earlier releases knew nothing of the programme.
  kept.business.program ??= { ...NO_RULES, stampsPerReward };
  kept.card.giftsWaiting ??= 0;
  return kept;
}

export function keepCard(kept: KeptCard): boolean {
  const isKept = remember(STORAGE_PREFIX + kept.business.slug, kept);
  for (const watcher of watchers) watcher();
  return isKept;
}

export function dropKeptCard(slug: string): void {
  forget(STORAGE_PREFIX + slug);
  for (const watcher of watchers) watcher();
}

export function useKeptCard(slug: string): Card | undefined {
  useSyncExternalStore(watch, () => keptCard(slug)?.card.customerId);
  return keptCard(slug)?.card;
}

function watch(watcher: () => void): () => void {
  const stop = onChangeElsewhere(STORAGE_PREFIX, watcher);
  watchers.add(watcher);
  return () => {
    stop();
    watchers.delete(watcher);
  };
}
