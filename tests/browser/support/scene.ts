import type { Customer } from '../../../web/src/shared/api/types';
import { type Account, Shop } from './accounts';
import { EVERY_RULE } from './programme';
import type { Server } from './server';

export interface Scene {
  shop: Shop;
  regular: Customer;
  cashier: Account;
}

const BALANCES = {
  'Iñaki Peña': 2,
  'Rosa Elena Villaseñor': 5,
  'Diego Ortega': 9,
  'José Luis Núñez': 10,
};

/** A shop with every rule on, and a customer for whom two gifts wait. */
export async function setProgrammeScene(server: Server): Promise<Omit<Scene, 'cashier'>> {
  const shop = await Shop.register(server, 'Panadería La Ejemplar');
  await shop.call('PATCH', '/program', EVERY_RULE);
  return { shop, regular: await shop.enrol('María Gómez', { stamps: 4 }) };
}

/** A fictional café with a card, a cashier, a survey and a few customers. */
export async function setScene(server: Server, ownerEmail?: string): Promise<Scene> {
  const shop = await Shop.register(server, 'Café La Ejemplar', ownerEmail);
  await shop.call('PATCH', '/card', {
    reward: 'Un café de olla gratis',
    color: '#0F6B5C',
    textColorScheme: 'light',
  });
  const cashier = await shop.hire('cashier', 'Lupita');
  const surveyId = await shop.startSurvey();
  for (const [name, stamps] of Object.entries(BALANCES)) {
    const customer = await shop.enrol(name, { stamps: stamps - 1 });
    await shop.vote(customer, surveyId, stamps > 2 ? 1 : 2);
  }

  const regular = await shop.enrol('María Gómez', { stamps: 9 });
  const path = `/businesses/${shop.id}/customers/${regular.id}`;
  await cashier.call('POST', `${path}/stamps`, { quantity: 1 });
  await cashier.call('POST', `${path}/redemptions`, {});
  for (const quantity of [4, 3]) await cashier.call('POST', `${path}/stamps`, { quantity });
  return { shop, regular, cashier };
}
