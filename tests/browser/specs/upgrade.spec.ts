import type { Page } from '@playwright/test';
import type { Business } from '../../../web/src/shared/api/types';
import { expect, test } from '../support/fixtures';
import { button, cut, expectStamps, expectTexts, link } from '../support/screen';

// What the first release left on devices, spelled out here so that it cannot follow the app's types.

const DESIGN = {
  name: 'Café Luna',
  reward: 'Un café de antes',
  color: '#FEF3C7',
  textColorScheme: 'dark',
  logoUrl: '',
  stampsPerReward: 10,
};

function keptCard(
  slug: string,
  customerId: string,
  stamps: number,
  design: object = DESIGN,
): Record<string, unknown> {
  return {
    [`lealtad.card.${slug}`]: {
      business: {
        name: 'Café Luna',
        slug,
        cardSettings: design,
        survey: null,
        address: '',
        privacyContact: '',
      },
      card: {
        customerId,
        name: 'Ana',
        stamps,
        hasVoted: false,
        acceptsPromotions: false,
      },
    },
  };
}

async function leaveOnDevice(page: Page, values: Record<string, unknown>): Promise<void> {
  await page.goto('/favicon.svg');
  await page.evaluate((entries) => {
    for (const [key, value] of entries) localStorage.setItem(key, JSON.stringify(value));
  }, Object.entries(values));
}

test("the first release's queue opens with no server, and each stamp then arrives once", async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const { user, memberships } = shop.owner.session;
  const { id, slug, createdAt } = await shop.call<Business>('GET', '');
  const stamp = (key: string, fields: object): object => ({
    [`lealtad.stamp.${key}`]: {
      businessId: id,
      key,
      userId: user.id,
      userName: 'Dueña',
      givenAt: new Date(Date.now() - 3_600_000).toISOString(),
      ...fields,
    },
  });
  const arrived = 'c'.repeat(32);
  await shop.owner.call('POST', `/businesses/${id}/customers/${ana.id}/stamps`, {}, arrived);
  await leaveOnDevice(page, {
    'lealtad.account': { user, memberships },
    [`lealtad.business.${user.id}`]: id,
    'lealtad.workspace': {
      id,
      slug,
      createdAt,
      name: 'Café Luna',
      plan: 'Gratis',
      customerCount: 1,
      customerLimit: 100,
      timeZone: 'America/Mexico_City',
      address: '',
      privacyContact: '',
      cardSettings: DESIGN,
    },
    ...stamp('a'.repeat(32), { phone: ana.phone }),
    ...stamp('b'.repeat(32), { customerId: ana.id, customerName: 'Ana' }),
    ...stamp(arrived, { customerId: ana.id, customerName: 'Ana', wasSent: true }),
    ...stamp('d'.repeat(32), { phone: '3399999999', refusal: 'Ese teléfono no tiene tarjeta.' }),
  });

  await cut(page, 'GET .*');
  await cut(page, 'POST /stamps');
  await shop.owner.visit(page, '/app/caja');
  await expectTexts(page, '3 sellos por enviar', '1 sello por revisar, aquí abajo');
  await page.unrouteAll({ behavior: 'wait' });
  await expect(page.getByText('por enviar')).toBeHidden();
  expect(await shop.stampsOf(ana)).toBe(3);
  await expect(button(page, 'Crear su tarjeta')).toBeVisible();
});

test('a card that the first release kept opens with no server, then catches up', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 5 });
  const { slug } = shop;
  await leaveOnDevice(page, keptCard(slug, ana.id, 4));
  await cut(page, 'GET .*');
  await page.goto(`/view/${slug}`);
  await link(page, 'Soy Ana, ver mis sellos').click();
  await expectStamps(page, 4);
  await expectTexts(page, 'Un café de antes');
  await page.unrouteAll();
  await expectStamps(page, 5);
  await expectTexts(page, 'Tu Recompensa');
});

test('a full card that the first release kept shows its reward with no server', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 21 });
  const { slug } = shop;
  await leaveOnDevice(page, keptCard(slug, ana.id, 21));
  await cut(page, 'GET .*');
  await page.goto(`/view/${slug}`);
  await link(page, 'Soy Ana, ver mis sellos').click();
  await expectTexts(page, '¡Tienes 2 recompensas listas!', 'Pide tu recompensa en el mostrador.');
});

test('a kept card whose stamp only a newer release knows is drawn with the default one', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 4 });
  await leaveOnDevice(page, keptCard(shop.slug, ana.id, 4, { ...DESIGN, stampIcon: 'unicorn' }));
  await cut(page, 'GET .*');
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expect(page.locator('[data-slot="filled"] > svg > path')).toHaveCount(4);
});
