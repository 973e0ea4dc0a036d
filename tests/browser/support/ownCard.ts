import type { Card, Customer } from '../../../web/src/shared/api/types';
import type { Shop } from './accounts';

export const IPHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1';
export const ANDROID =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 Mobile Safari/537.36';

export const NO_KEY = 'Para ver tus movimientos y recibir avisos, pide tu enlace personal en caja.';
export const NOTICES_ON =
  'Avisos activados. Te llegará uno cuando tengas una recompensa o un regalo.';

export function keyIn(keyedPath: string): string {
  return keyedPath.split('&k=')[1] ?? '';
}

/** The subscriptions that the server has for a card. */
export async function subscriptionsOf(
  shop: Shop,
  customer: Customer,
): Promise<Card['subscriptionIds']> {
  const response = await fetch(
    `${shop.owner.server.loopbackUrl}/api/v1/public/${shop.slug}/cards/${customer.id}`,
    { headers: { 'Lealtad-Card-Key': keyIn(await shop.keyedPath(customer)) } },
  );
  return ((await response.json()) as Card).subscriptionIds;
}
