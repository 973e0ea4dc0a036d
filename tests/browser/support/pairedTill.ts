import { expect, type Locator, type Page } from '@playwright/test';
import type { Branch, Customer, Staff, Till, TillPairing } from '../../../web/src/shared/api/types';
import { Account, Shop } from './accounts';
import { HOURS, setShopHour } from './clock';
import { button, field } from './screen';
import type { Server } from './server';

export const PINS = { Lupita: '2468', Memo: '135790' };

type Name = keyof typeof PINS;

export function addBranch(shop: Shop, name: string, address?: string): Promise<Branch> {
  return shop.call('POST', '/branches', { name, address });
}

export function addStaff(shop: Shop, name: Name): Promise<Staff> {
  return shop.call('POST', '/staff', { name, pin: PINS[name] });
}

export function addTill(shop: Shop, branch?: Branch, name = 'Barra'): Promise<TillPairing> {
  return shop.call('POST', '/tills', { name, branchId: branch?.id });
}

/** Uses a till's code over the API. The account that it returns lends the till's cookie. */
export function pair(shop: Shop, { code }: TillPairing): Promise<Account> {
  return Account.open(shop.owner.server, '/auth/till', { code });
}

export async function tillsOf(shop: Shop): Promise<Till[]> {
  return (await shop.call<{ items: Till[] }>('GET', '/tills')).items;
}

export async function enterPin(scope: Page | Locator, pin: string): Promise<void> {
  for (const digit of pin) await button(scope, digit).click();
  await button(scope, 'Entrar').click();
}

export async function startShift(page: Page, name: Name): Promise<void> {
  await button(page, name).click();
  await expect(field(page, 'PIN')).toBeVisible();
  await enterPin(page, PINS[name]);
  await expect(button(page, 'Escanear QR')).toBeVisible();
}

export interface BranchesScene {
  shop: Shop;
  branch: Branch;
  regular: Customer;
  /** Paired, at the first branch. */
  till: Account;
}

/** A fictional café with two branches and a closed one, staff, a paired till and a limit. */
export async function setBranchesScene(server: Server): Promise<BranchesScene> {
  const shop = await Shop.register(server, 'Café Las Tres');
  await setShopHour(shop, HOURS.open);
  const branch = await addBranch(shop, 'Centro', 'Calle Ejemplo 12, Col. Centro');
  await addBranch(shop, 'Mercado de San Juan');
  await shop.call('PATCH', `/branches/${(await addBranch(shop, 'Feria')).id}`, { isOpen: false });
  await addStaff(shop, 'Lupita');
  await addStaff(shop, 'Memo');
  await shop.call('PATCH', '/program', { cashierLimits: { stampsPerDay: 1 } });
  const till = await pair(shop, await addTill(shop, branch));
  await till.call('POST', '/auth/till/contact', { unsentStamps: 3 });
  await addTill(shop, undefined, 'Terraza');
  const regular = await shop.enrol('María Gómez', { stamps: 4 });
  await till.call('POST', `/businesses/${shop.id}/customers/${regular.id}/stamps`, {});
  return { shop, branch, regular, till };
}
