import type { Customer, HeldStamps, Page } from '../../../web/src/shared/api/types';
import { type Account, PASSWORD, Shop } from './accounts';
import { addBranch } from './pairedTill';
import type { Server } from './server';

export function stampAs(
  giver: Account,
  shop: Shop,
  { id }: Customer,
  visit: object = {},
): Promise<Customer> {
  return giver.call('POST', `/businesses/${shop.id}/customers/${id}/stamps`, visit);
}

/** Hires Lupita, for whom any visit of two stamps or more is held. */
export async function hireWithLimit(shop: Shop): Promise<Account> {
  await shop.call('PATCH', '/program', { cashierLimits: { stampsPerDay: 1 } });
  return shop.hire('cashier', 'Lupita');
}

/** Enrols someone, and has a cashier with that limit give them three stamps. */
export async function holdFor(
  shop: Shop,
  cashier: Account,
  name: string,
  visit: object = {},
): Promise<Customer> {
  return stampAs(cashier, shop, await shop.enrol(name), { quantity: 3, ...visit });
}

export async function heldStamps(shop: Shop): Promise<HeldStamps[]> {
  return (await shop.call<Page<HeldStamps>>('GET', '/held-stamps')).items;
}

export function offerTo(shop: Shop, { session }: Account): Promise<unknown> {
  return shop.call('POST', '/transfer', { memberId: session.user.id, password: PASSWORD });
}

export interface TeamScene {
  shop: Shop;
  /** The business is on offer to this partner. */
  partner: Account;
  /** Has stamps that wait for approval. */
  held: Customer;
}

/** A fictional café with two branches, a partner, limits, held stamps and something to look at. */
export async function setTeamScene(server: Server): Promise<TeamScene> {
  const shop = await Shop.register(server, 'Café Los Ejemplares');
  const { id: centro } = await addBranch(shop, 'Centro');
  const { id: norte } = await addBranch(shop, 'Plaza del Norte');
  const partner = await shop.hire('partner', 'Marisol Treviño');
  const memo = await shop.hire('cashier', 'Memo');
  await stampAs(memo, shop, await shop.enrol('Diego Ortega'), { quantity: 12, branchId: norte });
  await stampAs(memo, shop, await shop.enrol('Iñaki Peña'), { branchId: centro });
  const lupita = await hireWithLimit(shop);
  const held = await holdFor(shop, lupita, 'Rosa Elena Villaseñor', { branchId: centro });
  await holdFor(shop, lupita, 'José Luis Núñez', { branchId: norte });
  await offerTo(shop, partner);
  return { shop, partner, held };
}

export async function setClosedShop(server: Server): Promise<Shop> {
  const shop = await Shop.register(server, 'Café El Cerrado');
  await shop.call('POST', '/closure', { password: PASSWORD });
  return shop;
}
