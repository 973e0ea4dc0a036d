import { expect } from '@playwright/test';
import type {
  ApiKey,
  CreatedApiKey,
  Delivery,
  KeyAccess,
  Page,
  Webhook,
  WebhookWithSecret,
} from '../../../web/src/shared/api/types';
import { Shop } from './accounts';
import { addBranch } from './pairedTill';
import type { Server } from './server';
import type { WebhookReceiver } from './webhookReceiver';

export const INTEGRATIONS = '/app/integraciones';

export function createKey(
  shop: Shop,
  name: string,
  access: KeyAccess = 'serve',
): Promise<CreatedApiKey> {
  return shop.call('POST', '/api-keys', { name, access });
}

export async function keysOf(shop: Shop): Promise<ApiKey[]> {
  return (await shop.call<Page<ApiKey>>('GET', '/api-keys')).items;
}

/** A call of another system's, which has only the key. */
export function callWithKey(
  shop: Shop,
  key: string,
  path: string,
  body?: object,
): Promise<Response> {
  return fetch(`${shop.owner.server.loopbackUrl}/api/v1/businesses/${shop.id}${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' },
    body: body && JSON.stringify(body),
  });
}

export function addWebhook(shop: Shop, url: string): Promise<WebhookWithSecret> {
  return shop.call('POST', '/webhooks', { url });
}

export async function webhooksOf(shop: Shop): Promise<Webhook[]> {
  return (await shop.call<Page<Webhook>>('GET', '/webhooks')).items;
}

/** Sends a test, and waits until it has been tried. */
export async function tryWebhook(shop: Shop, webhookId: string): Promise<void> {
  const path = `/webhooks/${webhookId}`;
  const test = await shop.call<{ id: string }>('POST', `${path}/tests`);
  const attempts = async (): Promise<number | undefined> => {
    const { items } = await shop.call<Page<Delivery>>('GET', `${path}/deliveries`);
    return items.find(({ id }) => id === test.id)?.attempts;
  };
  await expect.poll(attempts).toBe(1);
}

export interface IntegrationsScene {
  shop: Shop;
  /** It has a delivered sale and a failed test. */
  failing: Webhook;
  /** The server switched it off. */
  gone: Webhook;
}

/** A fictional café with a branch, two keys, a refunded sale and two webhooks in trouble. */
export async function setIntegrationsScene(
  server: Server,
  receiver: WebhookReceiver,
): Promise<IntegrationsScene> {
  const shop = await Shop.register(server, 'Café El Conectado');
  await addBranch(shop, 'Centro');
  const failing = await addWebhook(shop, receiver.url(`/webhook/${'0123456789abcdef'.repeat(4)}`));
  const { key } = await createKey(shop, 'Punto de venta');
  await createKey(shop, 'Hoja de cálculo del contador', 'read');
  const sale = { orderId: 'A-1', phone: '5512345678', name: 'María Gómez', quantity: 2 };
  await callWithKey(shop, key, '/sales', sale);
  await callWithKey(shop, key, '/sales/A-1/refund', {});
  await expect.poll(() => receiver.types()).toContain('stamps.refunded');
  const gone = await addWebhook(shop, receiver.url());
  receiver.status = 410;
  await tryWebhook(shop, gone.id);
  receiver.status = 500;
  await tryWebhook(shop, failing.id);
  await expect.poll(async () => (await webhooksOf(shop))[1]?.offReason).toBe('gone');
  return { shop, failing, gone };
}
