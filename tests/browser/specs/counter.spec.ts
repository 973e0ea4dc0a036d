import { expect, test } from '../support/fixtures';
import {
  button,
  cutUntilRetry,
  deafen,
  expectLasts,
  expectTexts,
  field,
  fill,
  heading,
  link,
  row,
  stopClock,
} from '../support/screen';

test('the dashboard lists the latest 25 customers and pages on', async ({ page, shop }) => {
  await shop.enrol('La Primera');
  await shop.enrolMany(25);
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toHaveCount(25);
  await expectTexts(page, '26 de 100 clientes');
  await button(page, 'Cargar más').click();
  await expect(page.getByRole('row').nth(26)).toContainText('La Primera');
  await expect(button(page, 'Cargar más')).toBeHidden();
});

test('search starts at 3 characters, 300 ms after the last keystroke', async ({ page, shop }) => {
  await shop.enrol('José Núñez');
  await shop.enrol('María Gómez');
  // A stream begins with a refresh, which would repeat the search if it came late.
  await deafen(page);
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toHaveCount(2);
  const searches: (string | null)[] = [];
  page.on('request', (request) => {
    if (request.url().includes('q=')) searches.push(new URL(request.url()).searchParams.get('q'));
  });

  await stopClock(page);
  await fill(page, { 'Buscar cliente': 'jo' });
  await page.clock.runFor(300);
  await fill(page, { 'Buscar cliente': 'mar' });
  await page.clock.runFor(299);
  await fill(page, { 'Buscar cliente': 'nun' });
  await expectLasts(page, row(page, 'María Gómez'), 300);
  await expect(row(page, 'José Núñez')).toBeVisible();
  expect(searches).toEqual(['nun']);
});

test('a search that finds nobody starts an enrolment with what was typed', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/dashboard');
  await fill(page, { 'Buscar cliente': '33 1234 5678' });
  await link(page, 'Registrar a esta persona').click();
  await expect(field(page, 'Número de Teléfono')).toHaveValue('33 1234 5678');
});

test('several stamps at once: below 1 means 1, above 100 is refused', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 10 });
  await shop.owner.visit(page, '/app/dashboard');
  await button(page, 'Varios').click();
  await fill(page, { 'Cantidad de sellos': '101' }, 'Dar 101 sellos');
  await expectTexts(page, 'Puedes dar hasta 100 sellos a la vez.');
  await fill(page, { 'Cantidad de sellos': '-4' }, 'Dar 1 sello');
  await expectTexts(page, '11 sellos');
  await expect(button(page, 'Varios')).toBeFocused();

  await button(page, 'Varios').click();
  await button(page, 'Uno más').click();
  await button(page, 'Dar 2 sellos').click();
  await expectTexts(page, '2 sellos agregados a Ana. Ahora tiene 13.');
  await expect(button(page, 'Redimir')).toHaveCSS('background-color', 'rgb(21, 115, 63)');
  await button(page, 'Redimir').click();
  await expectTexts(page, '3 de 10');
  expect(await shop.stampsOf(ana)).toBe(3);
});

test('a reward that another till redeemed first is refused, and the row catches up', async ({
  page,
  shop,
}) => {
  const { id } = await shop.enrol('Ana', { stamps: 10 });
  await deafen(page);
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Redimir')).toBeVisible();
  await shop.call('POST', `/customers/${id}/redemptions`, {});
  await button(page, 'Redimir').click();
  await expectTexts(page, 'No se pudo canjear la recompensa.', '0 de 10');
});

test('a toast lasts 5 seconds', async ({ page, shop }) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Sello')).toBeVisible();
  await stopClock(page);
  await button(page, 'Sello').click();
  await expectLasts(page, page.getByText('1 sello agregado a Ana.'), 5_000);
});

test('a list or a search that fails says so and can be tried again', async ({ page, shop }) => {
  await shop.enrol('Ana');
  await deafen(page);
  const retry = await cutUntilRetry(page, '/customers');
  await shop.owner.visit(page, '/app/dashboard');
  const toasts = page.getByRole('region', { name: 'Avisos' });
  await expectTexts(toasts, 'No se pudieron cargar los clientes recientes.');
  await fill(page, { 'Buscar cliente': 'Ana' });
  await expectTexts(toasts, 'Ocurrió un error al buscar.');
  await retry();
  await expect(heading(page, 'Resultados de la búsqueda')).toBeVisible();
});

test('a full plan tells the owner how to upgrade and turns a visitor away politely', async ({
  page,
  shop,
  server,
}) => {
  await shop.enrolMany(100);
  await page.goto(`/view/${shop.slug}`);
  await button(page, '¿Primera vez? Regístrate').click();
  const contact = { 'Nombre Completo': 'Ana', 'Número de Teléfono': '3312345678' };
  await fill(page, contact, 'Registrarme');
  await expectTexts(page, 'Por ahora este negocio no puede registrar más tarjetas.');

  await shop.owner.visit(page, '/app/nuevo-cliente');
  await expect(link(page, 'Mejorar mi plan')).toHaveAttribute('href', '/pricing');
  await fill(page, contact, 'Registrar Cliente');
  await expectTexts(page, 'Ocurrió un error al registrar el cliente. Inténtalo de nuevo.');

  await server.run('admin', 'plan', shop.slug, 'Entrepreneur');
  await button(page, 'Registrar Cliente').click();
  await expectTexts(page, '101 de 1,000 clientes');
});

test('a dialog works in a browser that has no modal dialogs of its own', async ({ page, shop }) => {
  await page.addInitScript(() => Reflect.deleteProperty(HTMLDialogElement.prototype, 'showModal'));
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await button(page, 'Varios').click();
  await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Varios').click();
  await fill(page, { 'Cantidad de sellos': '3' }, 'Dar 3 sellos');
  await expectTexts(page, '3 de 10');
});
