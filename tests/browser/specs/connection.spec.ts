import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  expectLasts,
  expectTexts,
  heading,
  hold,
  link,
  loseAnswer,
  stopClock,
} from '../support/screen';

const STAMP_FAILED = 'No se pudo agregar el sello. Inténtalo de nuevo.';

test('with the server down the app says so after 10 seconds, and recovers by itself', async ({
  page,
  launchServer,
}) => {
  const server = await launchServer('--preview');
  const shop = await Shop.register(server);
  await shop.enrol('Ana');
  await page.clock.install();
  await shop.owner.visit(page, '/app/dashboard');
  await expectTexts(page, 'Preview backend running in this workspace.', '0 de 10');
  await stopClock(page);

  await server.stop();
  await button(page, 'Sello').click();
  await expectTexts(page, STAMP_FAILED);
  const offline = page.getByText('Sin conexión con el servidor.');
  await page.clock.runFor(9_999);
  await expect(offline).toBeHidden();
  await page.clock.runFor(1);
  await expect(offline).toBeVisible();
  await expectTexts(page, 'Preview backend disconnected.');

  await server.start();
  await page.clock.runFor(3_000);
  await expect(offline).toBeHidden();
  await button(page, 'Sello').click();
  await expectTexts(page, '1 de 10');
});

test('a request times out after 15 seconds', async ({ page, shop }) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toBeVisible();
  await hold(page, '/stamps');
  await stopClock(page);
  await Promise.all([page.waitForRequest('**/stamps'), button(page, 'Sello').click()]);
  await expectLasts(page, page.getByRole('button', { name: 'Sello', disabled: true }), 15_000);
  await expectTexts(page, STAMP_FAILED, 'El servidor tardó demasiado en responder.');
});

test('a stamp whose answer was lost is not given twice when tried again', async ({
  page,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await loseAnswer(page, server, '**/stamps');
  await button(page, 'Sello').click();
  await expectTexts(page, STAMP_FAILED);
  expect(await shop.stampsOf(ana)).toBe(1);
  await page.unrouteAll();

  await button(page, 'Sello').click();
  await expectTexts(page, '1 sello agregado a Ana. Ahora tiene 1.');
  await button(page, 'Sello').click();
  await expectTexts(page, '1 sello agregado a Ana. Ahora tiene 2.');
});

test('an answer that may be behind is pointed out', async ({ page, shop }) => {
  await page.route('**/customers', (route) =>
    route.fulfill({ json: { items: [], nextCursor: null }, headers: { 'Lealtad-Stale': 'true' } }),
  );
  await shop.owner.visit(page, '/app/dashboard');
  await expect(page.getByRole('alert')).toContainText(
    'Es posible que aún no veas los últimos cambios.',
  );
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
