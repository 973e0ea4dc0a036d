import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { IPHONE, keyIn } from '../support/ownCard';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  heading,
  hold,
  itemsOf,
  link,
  manifestOf,
  PHONE,
  stored,
} from '../support/screen';

const ADD = 'Agregar a mi pantalla de inicio';
const READY_OFFLINE = 'Guardada en este celular. Abre aun sin internet.';

/** Chromium offers to install nothing in a private window, which every other test's is. */
const testWithProfile = test.extend({
  async context({ playwright, launchOptions }, use) {
    const context = await playwright.chromium.launchPersistentContext('', launchOptions);
    await use(context);
    await context.close();
  },
});

test.use({ viewport: PHONE });

testWithProfile(
  "Chromium offers to install the shop's icon, which opens her card offline",
  async ({ page, context, shop, server }) => {
    await shop.call('PATCH', '/program', { welcomeGift: 'Una galleta' });
    const ana = await shop.enrol('Ana', { stamps: 2 });
    // No tool can answer the browser's own dialog.
    await page.addInitScript(() =>
      addEventListener('beforeinstallprompt', (offer) => {
        Object.assign(offer, { prompt: async () => ({ outcome: 'accepted' }) });
        Object.assign(window, { wasOffered: true });
      }),
    );
    // On mobile data the offer may come before the card does.
    const releaseCard = await hold(page, `/cards/${ana.id}`);
    await page.goto(server.loopbackUrl + (await shop.keyedPath(ana)));
    await page.waitForFunction(() => 'wasOffered' in window);
    releaseCard();
    await expect(itemsOf(page, 'Tus regalos')).toHaveCount(1);
    const start = `/view/${shop.slug}#c=${ana.id}`;
    expect(await manifestOf(page)).toMatchObject({
      errors: [],
      name: 'Café Luna',
      start_url: start,
    });

    // Her gifts are kept with the card, and need no further reading.
    await cut(page, `GET /cards/${ana.id}`);
    await button(page, ADD).click();
    await expectTexts(page, READY_OFFLINE);
    await expect(button(page, ADD)).toBeHidden();
    await shop.stamp(ana, 1);
    await expect(page.locator('[data-slot="filled"]')).toHaveCount(3);

    await context.setOffline(true);
    const installed = await context.newPage();
    await installed.goto(server.loopbackUrl + start);
    await expectStamps(installed, 3);
    await expect(itemsOf(installed, 'Tus regalos')).toHaveText([/Una galleta/]);
  },
);

test.describe('on an iPhone', () => {
  test.use({ userAgent: IPHONE });

  test('the address holds the key only while she adds the card, and the app starts from it alone', async ({
    page,
    browser,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana', { stamps: 2 });
    const keyed = server.loopbackUrl + (await shop.keyedPath(ana));
    const plain = `${server.loopbackUrl}/view/${shop.slug}#c=${ana.id}`;
    await page.goto(keyed);
    await expectTexts(
      page,
      'Para recibir avisos, agrega la tarjeta a tu pantalla de inicio y ábrela desde ahí.',
    );
    await expect(page).toHaveURL(plain);
    await expect(page.locator('link[rel="manifest"]')).toHaveCount(0);
    await expect(page.locator('meta[name="apple-mobile-web-app-title"]')).toHaveAttribute(
      'content',
      'Café Luna',
    );
    const icon = await page.locator('link[rel="apple-touch-icon"]').getAttribute('href');
    expect(icon).toContain(shop.slug);
    expect((await fetch(server.loopbackUrl + icon)).headers.get('Content-Type')).toBe('image/png');

    await button(page, ADD).click();
    await expect(page).toHaveURL(keyed);
    await shop.stamp(ana, 1);
    await expectStamps(page, 3);
    const manifest = await manifestOf(page);
    expect(manifest).toMatchObject({ errors: [], name: 'Café Luna', display: 'standalone' });
    expect(manifest).not.toHaveProperty('start_url');
    const addedFrom = page.url();

    // A document that has read a manifest keeps its address, so it must not outlast her.
    await Promise.all([page.waitForEvent('load'), button(page, 'Listo').click()]);
    await expect(page).toHaveURL(plain);
    await button(page, ADD).click();
    await Promise.all([page.waitForEvent('load'), button(page, 'Consultar otro número').click()]);
    await expect(heading(page, 'Consulta tus sellos')).toBeVisible();
    expect(page.url() + (await stored(page))).not.toContain(keyIn(keyed));

    const app = await browser.newContext({ userAgent: IPHONE, viewport: PHONE });
    await app.addInitScript(() => Object.assign(navigator, { standalone: true }));
    const first = await app.newPage();
    await first.goto(addedFrom);
    await expectTexts(first, '¡Hola, Ana!', READY_OFFLINE);
    await expect(button(first, 'Activar avisos')).toBeVisible();
    await expect(button(first, ADD)).toBeHidden();
    await first.close();

    await app.setOffline(true);
    const second = await app.newPage();
    await second.goto(addedFrom);
    await expectStamps(second, 3);
    await expect(button(second, 'Tus movimientos')).toBeVisible();
    await button(second, 'Quitarla de este celular').click();
    await expect(button(second, 'Guardar en este celular')).toBeVisible();
    await app.close();
  });
});

test('"Mis tarjetas" lists the kept cards as they are now, or as they last were', async ({
  page,
  context,
  shop,
  server,
}) => {
  await page.goto(`${server.loopbackUrl}/mis-tarjetas`);
  await expect(heading(page, 'Aún no guardas tarjetas en este celular')).toBeVisible();

  const bakery = await Shop.register(server, 'Panadería Sol');
  const [atCafe, atBakery] = [await shop.enrol('Ana'), await bakery.enrol('Ana', { stamps: 9 })];
  for (const path of [await bakery.keyedPath(atBakery), await shop.keyedPath(atCafe)]) {
    await page.goto(server.loopbackUrl + path);
    await button(page, 'Guardar en este celular').click();
    await expectTexts(page, READY_OFFLINE);
  }
  await bakery.stamp(atBakery, 1);
  await bakery.call('PATCH', '/card', { reward: 'Una concha' });
  await link(page, 'Mis tarjetas').click();
  const cards = itemsOf(page, 'Mis tarjetas');
  await expect(cards).toHaveText([/Café Luna.*Te faltan 10/, /Panadería Sol.*lista!Una concha/]);

  await context.setOffline(true);
  await page.reload();
  await expect(cards).toHaveText([/Café Luna.*la última vez/, /Una concha.*la última vez/]);
  await shop.call('DELETE', `/customers/${atCafe.id}`);
  await context.setOffline(false);
  await expect(cards).toHaveText([/Panadería Sol$/]);
  await cards.click();
  await expectStamps(page, 10);
  await expect(button(page, 'Tus movimientos')).toBeVisible();
});
