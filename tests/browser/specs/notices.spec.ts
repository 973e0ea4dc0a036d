import type { Page, Worker } from '@playwright/test';
import type { Customer } from '../../../web/src/shared/api/types';
import { PASSWORD, Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { keyIn, NOTICES_ON, subscriptionsOf } from '../support/ownCard';
import { deliver } from '../support/pushService';
import {
  button,
  comeBackTo,
  expectStamps,
  expectTexts,
  heading,
  itemsOf,
  PHONE,
} from '../support/screen';

test.use({ viewport: PHONE });

async function turnOn(page: Page, shop: Shop, customer: Customer): Promise<void> {
  await page.goto(shop.owner.server.loopbackUrl + (await shop.keyedPath(customer)));
  await button(page, 'Activar avisos').click();
  await expect(page.getByText(NOTICES_ON)).toBeVisible({ timeout: 30_000 });
}

function shownNotices(page: Page): Promise<object[]> {
  return page.evaluate(async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, body, icon }) => ({ title, body, icon }));
  });
}

/**
 * Clicks the notice that is showing, and returns what the worker asked of the browser. No tool can
 * click a real one, and only a real click may focus or open a window, so those two are recorded.
 */
function clickNotice(worker: Worker): Promise<string[]> {
  return worker.evaluate(`(async () => {
    const asked = [];
    WindowClient.prototype.focus = async function () { asked.push('focus'); return this; };
    clients.openWindow = async (url) => { asked.push(url); };
    const [notification] = await registration.getNotifications();
    const click = new NotificationEvent('notificationclick', { notification });
    await new Promise((resolve) => {
      click.waitUntil = resolve;
      dispatchEvent(click);
    });
    return asked;
  })()`);
}

test("the server's push is shown by the service worker, and a click opens her card", async ({
  page,
  context,
  shop,
  server,
  pushService,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 9 });
  const card = `${server.loopbackUrl}/view/${shop.slug}#c=${ana.id}`;
  await pushService.connect();
  await turnOn(page, shop, ana);
  await shop.stamp(ana, 1);
  const push = await pushService.nextPush();
  expect(push).not.toContain(keyIn(await shop.keyedPath(ana)));

  await deliver(page, push);
  await expect
    .poll(() => shownNotices(page))
    .toEqual([
      {
        title: 'Café Luna',
        body: JSON.parse(push).body,
        icon: expect.stringContaining(`${server.loopbackUrl}/api/v1/public/${shop.slug}/icon.png`),
      },
    ]);
  const [worker] = context.serviceWorkers() as [Worker];
  await button(page, 'Consultar otro número').click();
  await expect(heading(page, 'Consulta tus sellos')).toBeVisible();
  expect(await clickNotice(worker)).toEqual(['focus']);
  await expectTexts(page, '¡Hola, Ana!', '¡Tu recompensa está lista!', NOTICES_ON);
  await expect.poll(() => shownNotices(page)).toEqual([]);

  await page.goto(`${server.loopbackUrl}/pricing`);
  await deliver(page, push);
  await expect.poll(() => shownNotices(page)).toHaveLength(1);
  expect(await clickNotice(worker)).toEqual([card]);
  const opened = await context.newPage();
  await opened.goto(card);
  await expectStamps(opened, 10);
  await expect(button(opened, 'Tus movimientos')).toBeVisible();
});

test('two shops share one subscription, which is mended, and ended for each by itself', async ({
  page,
  context,
  shop,
  server,
  pushService,
}) => {
  const bakery = await Shop.register(server, 'Panadería Sol');
  const [atCafe, atBakery] = [await shop.enrol('Ana'), await bakery.enrol('Ana')];
  const expectPushFrom = async (sender: Shop, customer: Customer, title: string): Promise<void> => {
    await sender.stamp(customer, 10);
    expect(JSON.parse(await pushService.nextPush())).toMatchObject({ title });
  };
  await pushService.connect();
  await turnOn(page, bakery, atBakery);
  await turnOn(page, shop, atCafe);
  expect(pushService.madeCount).toBe(1);

  // The server loses one.
  const [lost] = (await subscriptionsOf(shop, atCafe)) ?? [];
  await shop.owner.call('DELETE', `/public/${shop.slug}/cards/${atCafe.id}/subscriptions/${lost}`);
  await comeBackTo(page);
  await expect.poll(() => subscriptionsOf(shop, atCafe)).toHaveLength(1);
  await expectTexts(page, NOTICES_ON);

  // The browser's own changes, and opening one card mends both.
  const both = () =>
    Promise.all([subscriptionsOf(bakery, atBakery), subscriptionsOf(shop, atCafe)]);
  const before = await both();
  pushService.expire();
  await page.reload();
  await expect(async () => {
    for (const [index, now] of (await both()).entries()) {
      expect(now).toHaveLength(1);
      expect(now).not.toEqual(before[index]);
    }
  }).toPass();
  await expectTexts(page, NOTICES_ON);
  await expectPushFrom(shop, atCafe, 'Café Luna');

  await button(page, 'Apagar avisos').click();
  await expect(button(page, 'Activar avisos')).toBeEnabled();
  expect(await subscriptionsOf(shop, atCafe)).toEqual([]);
  await expectPushFrom(bakery, atBakery, 'Panadería Sol');

  // Forgetting a card with no connection ends its subscription later, from any card's page.
  await page.goto(`${server.loopbackUrl}/view/${bakery.slug}#c=${atBakery.id}`);
  await expectTexts(page, NOTICES_ON);
  await context.setOffline(true);
  await button(page, 'Quitarla de este celular').click();
  await expect.poll(() => pushService.isSubscribed).toBe(false);
  await page.goto(`${server.loopbackUrl}/pricing`);
  await context.setOffline(false);
  expect(await subscriptionsOf(bakery, atBakery)).toHaveLength(1);
  await page.goto(`${server.loopbackUrl}/mis-tarjetas`);
  await expect.poll(() => subscriptionsOf(bakery, atBakery)).toEqual([]);
});

test('a kept card outlasts a closing with its key and notices, and gives way to its successor', async ({
  page,
  shop,
  server,
  pushService,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  const cards = itemsOf(page, 'Mis tarjetas');
  const close = (): Promise<unknown> => shop.call('POST', '/closure', { password: PASSWORD });
  const open = (path: string): Promise<unknown> => page.goto(server.loopbackUrl + path);
  await pushService.connect();
  await turnOn(page, shop, ana);

  await close();
  await comeBackTo(page);
  await expect(heading(page, 'No se pudo encontrar el negocio.')).toBeVisible();
  await open('/mis-tarjetas');
  await expect(cards).toHaveText([/Café Luna.*cerró su tarjeta/]);
  await shop.call('DELETE', '/closure');
  await comeBackTo(page);
  await expect(cards).toHaveText([/Te faltan 8/]);
  await cards.click();
  await expectTexts(page, NOTICES_ON);

  // She is merged while the page is shut, and is handed the survivor's link.
  await open('/pricing');
  const survivor = await shop.enrol('Anita');
  await shop.call('POST', `/customers/${survivor.id}/merges`, { sourceId: ana.id });
  await open(await shop.keyedPath(survivor));
  await expect.poll(() => subscriptionsOf(shop, survivor)).toHaveLength(1);
  await expectTexts(page, '¡Hola, Anita!', NOTICES_ON);

  // She is deleted, and enrols again.
  await open('/pricing');
  await shop.call('DELETE', `/customers/${survivor.id}`);
  await turnOn(page, shop, await shop.enrol('Anita'));

  await open('/mis-tarjetas');
  await close();
  await comeBackTo(page);
  await button(page, 'Quitarla de este celular').click();
  await expect(heading(page, 'Aún no guardas tarjetas en este celular')).toBeVisible();
});

test('permission is asked for only on a tap, and each obstacle is named', async ({
  page,
  context,
  shop,
  server,
  pushService,
}) => {
  const [ana, beto] = [await shop.enrol('Ana'), await shop.enrol('Beto')];
  const path = await shop.keyedPath(ana);
  await page.goto(path);
  await expectTexts(page, 'Este navegador no puede recibir avisos de esta página.');

  await pushService.connect();
  await context.clearPermissions();
  let askedCount = 0;
  await page.exposeFunction('refuse', async () => {
    askedCount++;
    await context.grantPermissions([]);
    await page.waitForFunction(() => Notification.permission === 'denied');
    return 'denied';
  });
  await page.addInitScript('window.Notification.requestPermission = () => refuse()');
  await page.goto(server.loopbackUrl + path);
  await button(page, 'Guardar en este celular').click();
  await expect(button(page, 'Activar avisos')).toBeVisible();
  expect(askedCount).toBe(0);
  await button(page, 'Activar avisos').click();
  await expect(page.getByText('Los avisos están bloqueados.')).toBeVisible();
  expect([askedCount, pushService.madeCount]).toEqual([1, 0]);

  await context.grantPermissions(['notifications']);
  await page.waitForFunction(() => Notification.permission === 'granted');
  await comeBackTo(page);
  await expect(button(page, 'Activar avisos')).toBeVisible();
  await page.goto(server.loopbackUrl + (await shop.keyedPath(beto)));
  await expectTexts(
    page,
    'Este celular guarda la tarjeta de Ana. Para recibir tus avisos, guarda la tuya en su lugar.',
  );
});
