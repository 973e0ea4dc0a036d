import { expect, test } from '../support/fixtures';
import { addBranch } from '../support/pairedTill';
import { ruleSwitch } from '../support/programme';
import {
  button,
  deafen,
  expectTexts,
  field,
  heading,
  itemsOf,
  link,
  PHONE,
} from '../support/screen';
import { heldStamps, hireWithLimit, holdFor, stampAs } from '../support/team';

const HOLDS = 'Sellos por aprobar';

test.use({ viewport: PHONE });

test('an owner sets a limit, and approves from her phone what goes past it', async ({
  page,
  shop,
}) => {
  const { id: branchId } = await addBranch(shop, 'Centro');
  const lupita = await shop.hire('cashier', 'Lupita');
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/equipo');
  await field(page, 'Espera entre visitas').selectOption({ label: '2 horas' });
  await expectTexts(page, 'Un cajero espera 2 horas para volver a sellar una tarjeta.');
  await button(page, 'Guardar Límites').click();
  await expectTexts(page, 'Límites guardados.');
  await link(page, 'Dashboard').click();

  await stampAs(lupita, shop, ana, { branchId });
  await stampAs(lupita, shop, ana, { branchId, quantity: 2 });
  await link(page, '1 por aprobar').click();
  await expect(itemsOf(page, HOLDS)).toHaveText([
    /2 sellos para Ana.*Atendió Lupita.*Centro.*muy poco tiempo/,
  ]);
  expect(await shop.stampsOf(ana)).toBe(1);
  await button(page, 'Aprobar').click();
  await expectTexts(page, 'Aprobaste estos sellos', 'No hay sellos por aprobar');
  expect(await shop.stampsOf(ana)).toBe(3);

  await link(page, 'Ana').click();
  const movements = itemsOf(page, 'Movimientos');
  await expect(movements.first()).toContainText(
    /Recibió 2 sellos.*En la sucursal «Centro».*Lo dio Lupita y lo aprobó/,
  );
  await expect(movements.nth(1)).toContainText(/Se retuvieron 2 sellos.*Lupita.*Aprobado/);
});

test('no row moves, whether stamps are decided here or elsewhere or more arrive', async ({
  page,
  shop,
}) => {
  const lupita = await hireWithLimit(shop);
  const ana = await holdFor(shop, lupita, 'Ana');
  const beto = await holdFor(shop, lupita, 'Beto');
  await holdFor(shop, lupita, 'Caro');
  await page.setViewportSize({ ...PHONE, height: 1200 });
  await shop.owner.visit(page, '/app/pendientes');
  const rows = itemsOf(page, HOLDS);
  await expect(rows).toHaveCount(3);
  await page.evaluate(() => document.fonts.ready.then(() => undefined));
  const place = await button(rows.nth(2), 'Aprobar').boundingBox();

  await button(rows.first(), 'Rechazar').click();
  await shop.call('POST', `/held-stamps/${beto.heldId}/approval`, {});
  await holdFor(shop, lupita, 'Dani');
  await expect(rows).toContainText(['Rechazaste', 'Ya no espera tu decisión', 'Caro', 'Dani']);
  expect(await button(rows.nth(2), 'Aprobar').boundingBox()).toEqual(place);
  expect(await shop.stampsOf(ana)).toBe(0);
  await page.reload();
  await expect(rows).toContainText(['Caro', 'Dani']);
  await expect(rows).toHaveCount(2);
});

test('of two partners who decide at once, the second is told that it was too late', async ({
  page,
  shop,
}) => {
  const ana = await holdFor(shop, await hireWithLimit(shop), 'Ana');
  await deafen(page);
  await (await shop.hire('partner', 'Marisol')).visit(page, '/app/pendientes');
  await expect(button(page, 'Aprobar')).toBeVisible();
  await shop.call('DELETE', `/held-stamps/${ana.heldId}`);
  await button(page, 'Aprobar').click();
  await expect(page.getByText('No se pudieron aprobar los sellos.')).toBeVisible();
  await expectTexts(page, 'Ya no espera tu decisión');
  expect(await shop.stampsOf(ana)).toBe(0);
});

test('a cashier cancels her own held stamps in history, and cannot decide any', async ({
  page,
  shop,
}) => {
  const lupita = await hireWithLimit(shop);
  const ana = await holdFor(shop, lupita, 'Ana');
  await lupita.visit(page, `/app/historial/${ana.id}`);
  await expectTexts(page, 'Se retuvieron 3 sellos', 'Espera aprobación');
  await button(page, 'Cancelar estos sellos').click();
  await button(page, 'Sí, cancelar').click();
  await expectTexts(page, 'Se cancelaron 3 sellos retenidos', 'Cancelado');
  expect(await heldStamps(shop)).toEqual([]);
  await page.goto('/app/pendientes');
  await expect(page).toHaveURL('/app/caja');
});

test('limits outlast an edit of the programme, stay out of its terms, and can be lifted', async ({
  page,
  shop,
}) => {
  await shop.hire('cashier', 'Lupita');
  await deafen(page);
  await shop.owner.visit(page, '/app/programa');
  await ruleSwitch(page, 'Vencimiento').click();
  await shop.call('PATCH', '/program', { cashierLimits: { stampsPerDay: 7 } });
  await button(page, 'Guardar').click();
  await expectTexts(page, 'Cambios guardados con éxito');
  await page.goto(`/condiciones/${shop.slug}`);
  await expect(page.getByText('12 meses').first()).toBeVisible();
  await expect(page.getByText('7 sellos')).toBeHidden();

  await page.goto('/app/equipo');
  await expectTexts(page, 'Los cajeros dan hasta 7 sellos al día por tarjeta.');
  await field(page, 'Sellos al día por tarjeta').selectOption({ label: 'Sin límite' });
  await button(page, 'Guardar Límites').click();
  await expectTexts(page, 'Límites guardados.');
  await expect(heading(page, 'Límites para cajeros')).toBeVisible();
  expect(await shop.call('GET', '/program')).toMatchObject({
    cashierLimits: null,
    expiryMonths: 12,
  });
});

test('more holds than fit a page are all reached, and none is taken for decided', async ({
  page,
  shop,
}) => {
  const lupita = await hireWithLimit(shop);
  for (let count = 1; count <= 28; count++) await holdFor(shop, lupita, `Cliente ${count}`);
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, '28 por aprobar').click();
  const rows = itemsOf(page, HOLDS);
  await expect(rows).toHaveCount(25);

  // One that waited on a device is older than them all, and must push none off the page.
  await holdFor(shop, lupita, 'Tardía', { givenAt: new Date(Date.now() - 3_600_000) });
  await button(rows.first(), 'Aprobar').click();
  await expect(rows).toHaveCount(26);
  await expect(button(page, 'Aprobar')).toHaveCount(25);
  await button(page, 'Cargar más').click();
  await expect(rows).toHaveCount(29);
  await button(rows.last(), 'Rechazar').click();
  await expect(rows.last()).toContainText(/Tardía.*Rechazaste/);
  await expect(button(page, 'Aprobar')).toHaveCount(27);
  await expect(button(page, 'Cargar más')).toBeHidden();
});

test('a hold follows its card into a merge, and stops waiting when the card is deleted', async ({
  page,
  shop,
}) => {
  const ana = await holdFor(shop, await hireWithLimit(shop), 'Ana');
  const kept = await shop.enrol('Anita');
  await shop.owner.visit(page, '/app/pendientes');
  await expect(link(page, 'Ana')).toBeVisible();
  await shop.call('POST', `/customers/${kept.id}/merges`, { sourceId: ana.id });
  await expect(link(page, 'Anita')).toBeVisible();
  await shop.call('DELETE', `/customers/${kept.id}`);
  await expectTexts(page, 'Ya no espera tu decisión');
  await expect(link(page, 'Anita')).toBeHidden();
});
