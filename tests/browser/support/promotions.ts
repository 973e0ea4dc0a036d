import { expect, type Locator, type Page } from '@playwright/test';
import type {
  Customer,
  Promotion,
  PromotionContact,
  PromotionReport,
} from '../../../web/src/shared/api/types';
import { Shop } from './accounts';
import { HOURS, setShopHour } from './clock';
import { itemsOf } from './screen';
import type { Server } from './server';

export async function enrolWilling(shop: Shop, name: string, stamps = 0): Promise<Customer> {
  const { id } = await shop.enrol(name, { stamps });
  return shop.call('PUT', `/customers/${id}/consent`);
}

/** Starts a promotion in sending hours. Unless it is a win-back, waits until nobody is queued. */
export async function startPromotion(shop: Shop, changes: object = {}): Promise<Promotion> {
  const body = { audience: 'all', message: 'Hola, {nombre}: hoy hay 2×1.', ...changes };
  const started = await shop.call<Promotion>('POST', '/promotions', body);
  await expect.poll(async () => (await reportOf(shop, started)).state).toMatch(/^(sent|running)$/);
  return started;
}

export function reportOf(shop: Shop, { id }: Promotion): Promise<PromotionReport> {
  return shop.call('GET', `/promotions/${id}`);
}

export async function promotionsOf(shop: Shop): Promise<Promotion[]> {
  return (await shop.call<{ items: Promotion[] }>('GET', '/promotions')).items;
}

export function mark(
  shop: Shop,
  promotion: Promotion,
  { id }: Customer,
): Promise<PromotionContact> {
  return shop.call('PUT', `/promotions/${promotion.id}/contacts/${id}`);
}

export function contactRow(page: Page, name: string, list = 'Por escribir'): Locator {
  return itemsOf(page, list).filter({ hasText: name });
}

/** Keeps every chat that the browser opens from leaving it, and collects their addresses. */
export async function catchChats(page: Page): Promise<URL[]> {
  const chats: URL[] = [];
  await page.context().route('https://wa.me/**', (route) => {
    chats.push(new URL(route.request().url()));
    return route.fulfill({ body: '' });
  });
  return chats;
}

export interface MessagesScene {
  shop: Shop;
  promotion: Promotion;
  regular: Customer;
}

/** A fictional bakery with a branch, a win-back, and a promotion whose list is half done. */
export async function setMessagesScene(server: Server): Promise<MessagesScene> {
  const shop = await Shop.register(server, 'Panadería La Muestra');
  await setShopHour(shop, HOURS.open);
  await shop.call('POST', '/branches', { name: 'Centro' });
  await shop.enrol('Diego Ortega');
  const regular = await enrolWilling(shop, 'María Gómez');
  await enrolWilling(shop, 'Rosa Elena Villaseñor');
  await enrolWilling(shop, 'W'.repeat(120));
  await startPromotion(shop, {
    audience: 'absent',
    afterDays: 30,
    message: '¡Te extrañamos, {nombre}!',
    gift: 'Una concha',
  });
  const promotion = await startPromotion(shop, {
    message: '¡Hola, {nombre}! Ya salió el pan de muerto. Pasa hoy por el tuyo.',
    gift: 'Un café de olla',
  });
  await mark(shop, promotion, regular);
  return { shop, promotion, regular };
}
