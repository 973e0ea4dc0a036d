import type { Page } from '@playwright/test';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  deafen,
  expectTexts,
  heading,
  hold,
  link,
  loseAnswer,
  stopClock,
  whileOffline,
} from '../support/screen';
import type { Server } from '../support/server';

const CHECKING = 'Comprobando si se completó la entrega de 1 sello a Ana...';

test('with the server down the app says so after 10 seconds, and recovers by itself', async ({
  page,
  launchServer,
}) => {
  const server = await launchServer('--preview');
  const shop = await Shop.register(server);
  await shop.enrol('Ana');
  await page.clock.install();
  // A stream begins with a refresh, which would start the 10 seconds early if the stop caught it.
  await deafen(page);
  await shop.owner.visit(page, '/app/dashboard');
  await expectTexts(page, 'Preview backend running in this workspace.', '0 de 10');
  await server.stop();
  await stopClock(page);

  await button(page, 'Sello').click();
  await expect(page.getByText(CHECKING)).toBeVisible();
  const offline = page.getByText('Sin conexión con el servidor.');
  await page.clock.runFor(9_999);
  await expect(offline).toBeHidden();
  await page.clock.runFor(1);
  await expect(offline).toBeVisible();
  await expectTexts(page, 'Preview backend disconnected.');

  await server.start();
  await page.clock.resume();
  await expect(offline).toBeHidden();
  await expectTexts(page, '1 de 10');
});

test('a write with no answer is in doubt after 15 seconds, and can be left so', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toBeVisible();
  await hold(page, '/stamps');
  await stopClock(page);
  await Promise.all([page.waitForRequest('**/stamps'), button(page, 'Sello').click()]);
  await page.clock.runFor(14_999);
  await expect(page.getByText(CHECKING)).toBeHidden();
  await page.clock.runFor(1);
  await button(page, 'Dejar de esperar').click();
  await expectTexts(page, 'No sabemos si se completó la entrega de 1 sello a Ana.');
  await expect(button(page, 'Sello')).toBeEnabled();
});

test('with no network a stamp fails for certain, and says so', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toBeVisible();
  await whileOffline(page, async () => {
    await button(page, 'Sello').click();
    await expectTexts(page, 'No se pudo agregar el sello. Inténtalo de nuevo.');
  });
  expect(await shop.stampsOf(ana)).toBe(0);
});

for (const [control, path, before, after] of [
  ['Sello', 'stamps', 0, 2],
  ['Redimir', 'redemptions', 25, 5],
] as const) {
  test(`"${control}" for a second purchase counts, while the first one's answer is lost`, async ({
    page,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana', { stamps: before });
    await shop.owner.visit(page, '/app/dashboard');
    await loseAnswer(page, server, `**/${path}`);
    await button(page, control).click();
    await link(page, 'Historial de Ana').click();
    await expectTexts(page, `Saldo: ${(before + after) / 2}`);
    await page.goBack();
    const balance = new RegExp(`^${(before + after) / 2} `);
    await expect(page.getByRole('cell', { name: balance })).toBeVisible();
    await button(page, control).click();
    await expect(page.getByText('Comprobando si se completó')).toHaveCount(2);

    await page.unrouteAll({ behavior: 'wait' });
    await expect(page.getByText('Comprobando si se completó')).toHaveCount(0);
    await expectTexts(page, `${after} de 10`);
    expect(await shop.stampsOf(ana)).toBe(after);
  });
}

for (const [fate, lose] of [
  ['arrived', (page: Page, server: Server) => loseAnswer(page, server, '**/redemptions')],
  ['never arrived', (page: Page) => cut(page, 'POST /redemptions')],
] as const) {
  test(`a reload goes on finding out about a redemption that ${fate}`, async ({
    page,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana', { stamps: 23 });
    const checking = page.getByText('Comprobando si se completó el canje de Ana...');
    await shop.owner.visit(page, '/app/dashboard');
    await lose(page, server);
    await button(page, 'Redimir').click();
    await expect(checking).toBeVisible();
    await page.reload();
    await expect(checking).toBeVisible();

    await page.unrouteAll({ behavior: 'wait' });
    await expectTexts(page, 'Listo, se completó el canje de Ana.', '13 sellos');
    expect(await shop.stampsOf(ana)).toBe(13);
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });
}

test('an answer that is behind the log is pointed out, and read again until it is not', async ({
  page,
  shop,
  server,
}) => {
  await shop.call('GET', '/customers');
  const resume = await server.stallProjection(shop.id, 'customer_card');
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await expectTexts(page, 'Es posible que aún no veas los últimos cambios.');
  await resume();
  await expectTexts(page, 'Ana');
});

test('a page whose code cannot be fetched offers a reload', async ({ page, shop, context }) => {
  await shop.owner.visit(page, '/app/dashboard');
  await expectTexts(page, 'Aún no tienes clientes');
  await context.setOffline(true);
  await link(page, 'Encuesta').click();
  await expect(heading(page, 'No se pudo abrir esta página')).toBeVisible();
  await context.setOffline(false);
  await button(page, 'Recargar').click();
  await expect(heading(page, 'Gestionar Encuesta')).toBeVisible();
});
