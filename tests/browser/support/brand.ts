import type { Customer } from '../../../web/src/shared/api/types';
import { type Account, Shop, setPlan } from './accounts';
import { drawLogo } from './pictures';

export async function uploadPicture(shop: Shop, slot: 'logo' | 'stamp-picture'): Promise<void> {
  const { server, session } = shop.owner;
  const response = await fetch(`${server.loopbackUrl}/api/v1/businesses/${shop.id}/${slot}`, {
    method: 'PUT',
    headers: {
      Authorization: `Bearer ${session.token}`,
      'Content-Type': 'application/octet-stream',
    },
    body: new Uint8Array(drawLogo()),
  });
  if (!response.ok) throw new Error(`PUT ${slot}: ${response.status} ${await response.text()}`);
}

/** A paying shop that wears all of its brand, and a customer for whom two gifts wait. */
export async function setBrandedScene(admin: Account): Promise<{ shop: Shop; regular: Customer }> {
  const shop = await Shop.register(admin.server, 'Café Media Luna');
  await setPlan(admin, shop, 'Pro');
  await shop.call('PATCH', '/card', {
    reward: 'Un pastel entero',
    color: '#4A2C20',
    textColorScheme: 'light',
    stampIcon: 'coffee',
    hidesLealtad: true,
  });
  await shop.call('PATCH', '/program', {
    stampsPerReward: 12,
    milestones: [
      { stamps: 4, reward: 'Una galleta' },
      { stamps: 8, reward: 'Un café de olla' },
    ],
    welcomeGift: 'Un pan dulce',
    birthdayGift: 'Una rebanada de pastel',
  });
  await uploadPicture(shop, 'logo');
  return { shop, regular: await shop.enrol('María Gómez', { stamps: 5 }) };
}
