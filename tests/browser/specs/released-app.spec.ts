import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Customer, Session } from '../../../web/src/shared/api/types';
import { Account, entriesOf, Shop } from '../support/accounts';
import { turnOnSecondFactor } from '../support/authenticator';
import { uploadPicture } from '../support/brand';
import { HOURS, setShopHour } from '../support/clock';
import { test as base, expect } from '../support/fixtures';
import type { Front } from '../support/front';
import { addWebhook, callWithKey, createKey } from '../support/integrations';
import { addBranch, addStaff, addTill, PINS, pair } from '../support/pairedTill';
import { EVERY_RULE } from '../support/programme';
import { mark, startPromotion } from '../support/promotions';
import {
  button,
  comeBackTo,
  expectTexts,
  fill,
  link,
  lookUp,
  row,
  settled,
  signIn,
} from '../support/screen';
import { REPOSITORY } from '../support/server';
import { offerTo, stampAs } from '../support/team';
import { installed, queueStamp } from '../support/till';

// The first release's own build, as it stays on a till until it updates, on today's server.

const RELEASED_APP = join(REPOSITORY, 'tests/fixtures/released/web');

interface Scene {
  shop: Shop;
  /** Has 10 of 12 stamps, gifts, a held visit, a refunded sale and a promotion. */
  maria: Customer;
  partner: Account;
  cashier: Account;
  auditor: Account;
}

const test = base.extend<{ front: Front; scene: Scene }>({
  async front({ server, openFront }, use) {
    const front = await openFront(server);
    front.webApp = RELEASED_APP;
    await use(front);
  },

  /** A shop that uses everything which that release did not have. */
  async scene({ server, admin, receiver }, use) {
    const shop = await Shop.register(server, 'Café Con Todo');
    const plan = { plan: 'Pro', paidUntil: '2020-01-31' };
    await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, plan);
    await setShopHour(shop, HOURS.open);
    await shop.call('PATCH', '/card', { stampIcon: 'coffee', hidesLealtad: true });
    await uploadPicture(shop, 'logo');
    await uploadPicture(shop, 'stamp-picture');
    await shop.call('PATCH', '/program', { ...EVERY_RULE, cashierLimits: { stampsPerDay: 2 } });
    await shop.startSurvey();
    await addWebhook(shop, receiver.url());
    const branch = await addBranch(shop, 'Centro');
    await addBranch(shop, 'Norte');
    const partner = await shop.hire('partner', 'Marisol');
    const cashier = await shop.hire('cashier', 'Lupita');
    const auditor = await shop.hire('auditor', 'Ramón');
    await shop.invite('partner');
    await offerTo(shop, partner);

    const maria = await shop.enrol('María Gómez', { stamps: 3 });
    const own = `/customers/${maria.id}`;
    await shop.call('PATCH', own, { birthday: '03-05' });
    await shop.call('PUT', `${own}/consent`);
    await shop.call('POST', `${own}/redemptions`, { giftId: maria.gifts[0]?.id });
    await shop.keyedPath(maria, 'POST');
    const till = await pair(shop, await addTill(shop, branch));
    const memo = { memberId: (await addStaff(shop, 'Memo')).id, pin: PINS.Memo };
    await stampAs(till, shop, maria, { amountCentavos: 5_000 });
    const shift = await till.call<Session>('POST', '/auth/till/shift', memo);
    await stampAs(new Account(server, shift, ''), shop, maria);
    expect(await stampAs(cashier, shop, maria)).toHaveProperty('heldId', expect.anything());
    const { key } = await createKey(shop, 'Punto de venta');
    const sale = { orderId: 'A-1', customerId: maria.id, quantity: 1 };
    expect((await callWithKey(shop, key, '/sales', sale)).status).toBe(201);
    expect((await callWithKey(shop, key, '/sales/A-1/refund', {})).status).toBe(200);
    await mark(shop, await startPromotion(shop, { gift: 'Una concha' }), maria);
    await use({ shop, maria, partner, cashier, auditor });
  },
});

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test("the first release's screens open for everyone in a shop that uses all that is new", async ({
  page,
  front,
  admin,
  scene: { shop, maria, partner, cashier, auditor },
}) => {
  test.slow();
  const refusals: string[] = [];
  page.on('response', (response) => {
    if (response.status() >= 400) refusals.push(`${response.status()} ${response.url()}`);
  });
  const other = await shop.enrol('Beto');
  await turnOnSecondFactor(shop.owner);

  /** Each path must show its text, and no error. A tab is named after " › ". */
  async function walk(
    account: Account | undefined,
    screens: Record<string, string>,
  ): Promise<void> {
    await account?.takeOver(page, front.plainUrl);
    for (const [screen, text] of Object.entries(screens)) {
      const [path, tab] = screen.split(' › ');
      if (path) await page.goto(front.plainUrl + path);
      if (tab) await page.getByRole('tab', { name: tab }).click();
      await expect(page.getByRole('main'), screen).toContainText(text);
      await settled(page);
      await expect(page.getByRole('alert'), screen).toHaveCount(0);
      await expect(page.locator('body'), screen).not.toContainText(/undefined|NaN|\[object/);
    }
  }

  await walk(undefined, {
    '/pricing': 'Entrepreneur',
    [`/privacidad/${shop.slug}`]: 'Café Con Todo',
    [`/vote/${shop.slug}?customerId=${maria.id}`]: '¿Qué pan horneamos?',
    [await shop.keyedPath(maria)]: 'Te faltan 2 sellos',
    [`/invitacion#codigo=${await shop.invite('partner')}`]: 'Únete a Café Con Todo',
  });
  await walk(shop.owner, {
    '/app/dashboard': '10 de 12',
    [`/app/historial/${maria.id}`]: 'Saldo: 10',
    [`/app/editar-cliente/${maria.id}`]: 'Eliminar Cliente',
    [`/app/fusionar/${maria.id}?con=${other.id}`]: 'Beto',
    '/app/nuevo-cliente': 'Registrar Cliente',
    '/app/tarjeta': 'Café Con Todo',
    '/app/cartel': 'Café Con Todo',
    '/app/vote': 'Aún no hay respuestas.',
    '/app/importar': 'Elegir archivo',
    '/app/equipo': 'Marisol',
    '/app/ajustes': 'Plan Pro',
    '/app/metricas': 'Visitas',
    ' › A quién buscar': 'María Gómez',
    ' › Equipo': 'Memo',
    '/app/auditoria': 'Recibió 2 sellos',
    ' › Reproducir': 'María Gómez',
  });
  await expect(link(page, 'Programa'), "a menu that is the release's").toBeHidden();
  await walk(partner, { '/app/equipo': 'Lupita' });
  await walk(cashier, { '/app': 'Escanear QR', [`/app/historial/${maria.id}`]: 'Saldo: 10' });
  await walk(auditor, { '/app': 'Recibió 2 sellos', ' › Verificar': 'Verificar' });
  await button(page, 'Verificar ahora').click();
  await expectTexts(page, 'Todo cuadra.');
  await walk(admin, {
    [`/admin/auditoria/${shop.id}`]: 'Recibió 2 sellos',
    '/admin/dashboard': 'Sellos dados',
  });
  await fill(page, { 'Buscar negocio': shop.owner.email });
  await row(page, shop.owner.email).getByRole('combobox').selectOption('Entrepreneur');
  await expectTexts(page, 'Plan actualizado con éxito.');
  expect(await shop.call('GET', '/billing')).toMatchObject({ paidUntil: '2020-01-31' });
  expect(refusals).toEqual([]);
});

test("its till serves that shop, and today's app takes over its queue and its kept card", async ({
  page,
  context,
  front,
  scene: { shop, maria, cashier },
}) => {
  test.slow();
  const cardPage = `${front.url}/view/${shop.slug}`;
  const beto = await shop.enrol('Beto');
  await page.goto(cardPage);
  await lookUp(page, beto.phone);
  await button(page, 'Guardar en este celular').click();
  await installed(page);

  await test.step('a visit that is held gives no stamp', async () => {
    await cashier.visit(page, '/app/caja', front.url);
    await giveStamp(page, maria);
    await button(page, 'Deshacer').click();
    await expect.poll(() => entriesOf(shop, maria, ['HeldStampsCancelled'])).toHaveLength(1);
    await expectCard(page, 10);
    await button(page, 'Cambiar de turno').click();
  });

  await test.step('the owner stamps, redeems and undoes', async () => {
    await signIn(page, shop.owner.email);
    await link(page, 'Caja').click();
    await giveStamp(page, maria);
    await button(page, 'Redimir').click();
    await expectCard(page, 0);
    await button(page, 'Deshacer').click();
    await expectCard(page, 12);
    expect(await shop.stampsOf(maria)).toBe(12);
  });

  await context.setOffline(true);
  await page.reload();
  await queueStamp(page, beto.phone);

  await test.step('the update arrives before the old app has sent its stamp', async () => {
    front.drops = /^\/api\//;
    front.webApp = undefined;
    await context.setOffline(false);
    // The app looks once at each return, and the first look can come before the network does.
    await expect(async () => {
      await comeBackTo(page);
      await expect(button(page, 'Actualizar')).toBeVisible({ timeout: 3_000 });
    }).toPass({ timeout: 60_000 });
    await button(page, 'Actualizar').click();
    await expect(link(page, 'Programa')).toBeVisible();
    await expectTexts(page, '1 sello por enviar');
    await page.goto(cardPage);
    await link(page, 'Soy Beto, ver mis sellos').click();
    await expectCard(page, 0);
  });

  front.drops = undefined;
  await page.goto(`${front.url}/app/caja`);
  // Every visit counts double in this shop.
  await expectTexts(page, '2 sellos pendientes enviados.');
  expect(await entriesOf(shop, beto)).toHaveLength(1);
  await page.goto(`${cardPage}#c=${beto.id}`);
  await expectCard(page, 2);
});

async function giveStamp(page: Page, { phone }: Customer): Promise<void> {
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await page.keyboard.type(phone);
  await button(page, 'Dar sello').click();
}

function expectCard(page: Page, stamps: number): Promise<void> {
  return expect(
    page.getByRole('img', { name: new RegExp(`^${stamps} de 12 sellos`) }),
  ).toBeVisible();
}
