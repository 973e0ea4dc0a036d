import type { Card, PublicBusiness } from '@/shared/api/types';
import { forget, recall, remember } from '@/shared/device/storage';

/** A card that its holder chose to keep on this device, as it was last seen. One per business. */
interface KeptCard {
  business: PublicBusiness;
  card: Card;
}

export function keptCard(slug: string): KeptCard | undefined {
  return recall(`card.${slug}`);
}

export function keepCard(kept: KeptCard): boolean {
  return remember(`card.${kept.business.slug}`, kept);
}

export function dropKeptCard(slug: string): void {
  forget(`card.${slug}`);
}
