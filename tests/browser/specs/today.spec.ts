import type { Locator, Page } from '@playwright/test';
import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  expectTexts,
  field,
  heading,
  hold,
  itemsOf,
  link,
  PHONE,
  row,
} from '../support/screen';
import { hireWithLimit, stampAs } from '../support/team';

function strip(page: Page): Locator {
  return page.getByRole('region', { name: 'Hoy' });
}

test.use({ viewport: PHONE });

// The shop's day must not end halfway through a test.
test.beforeEach(({ shop }) => setShopHour(shop, HOURS.open));

test("today's figures, and what waits for the owner, arrive without moving a row", async ({
  page,
  shop,
}) => {
  const memo = await shop.hire('cashier', 'Memo');
  const beto = await shop.enrol('Beto');
  const ana = await shop.enrol('Ana');
  const release = await hold(page, '/insights/today');
  await shop.owner.visit(page, '/app/dashboard');
  const stamp = button(row(page, 'Ana'), 'Sello');
  await expect(stamp).toBeVisible();
  await page.evaluate(() => document.fonts.ready.then(() => undefined));
  const place = await stamp.boundingBox();
  const bar = await page.getByRole('navigation').boundingBox();
  expect((place?.y ?? Number.NaN) + (place?.height ?? 0)).toBeLessThan(bar?.y ?? 0);

  release();
  await expect(strip(page)).toHaveText('Hoy 0 visitas 2 nuevos 0 canjes');
  await stampAs(memo, shop, beto, { quantity: 12 });
  await stampAs(await hireWithLimit(shop), shop, ana, { quantity: 2 });
  await expect(strip(page)).toHaveText(
    'Hoy 1 visita 2 nuevos 0 canjes 1 por revisar 1 por aprobar',
  );
  expect(await stamp.boundingBox()).toEqual(place);
  await expectTexts(row(page, 'Beto'), 'Última visita: hoy');
  await expectTexts(row(page, 'Ana'), 'Sin visitas');
});

test('what is marked as seen stays quiet on this device, and what comes later does not', async ({
  page,
  shop,
}) => {
  const memo = await shop.hire('cashier', 'Memo');
  const beto = await shop.enrol('Beto');
  await stampAs(memo, shop, beto, { quantity: 12 });
  await shop.owner.visit(page, '/app/dashboard');
  await button(page, '1 por revisar').click();
  await expect(itemsOf(page, 'Fuera de lo común')).toHaveText([/12 sellos de una vez.*Beto.*Memo/]);
  await button(page, 'Marcar como visto').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.reload();
  await expect(strip(page)).toHaveText('Hoy 1 visita 1 nuevo 0 canjes');
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  expect(stored).not.toContain(beto.id);
  expect(stored).not.toContain('Beto');

  await stampAs(memo, shop, beto, { quantity: 12 });
  await expect(button(page, '1 por revisar')).toBeVisible();
});

test('the dashboard works without its figures, and asks for them again', async ({ page, shop }) => {
  await shop.enrol('Ana');
  await cut(page, 'GET /insights/today');
  await shop.owner.visit(page, '/app/dashboard');
  await expect(strip(page)).toContainText('Faltan las cifras de hoy.');
  await button(row(page, 'Ana'), 'Sello').click();
  await expectTexts(page, '1 de 10');
  await page.unrouteAll();
  await expect(strip(page)).toContainText('1 visita');
});

test("a cashier's dashboard has last visits, and asks for nothing that is the owner's", async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana', { stamps: 1 });
  const refused: string[] = [];
  page.on('response', (response) => response.ok() || refused.push(response.url()));
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app/dashboard');
  await button(row(page, 'Ana'), 'Sello').click();
  await expectTexts(row(page, 'Ana'), '2 de 10', 'Última visita: hoy');
  await expect(strip(page)).toBeHidden();
  expect(refused).toEqual([]);
});

test('a shop with one counter and no staff meets no branches, limits or approvals', async ({
  page,
  shop,
}) => {
  // A flag would be raised by these, had anyone but the owner given them.
  const ana = await shop.enrol('Ana', { stamps: 12 });
  const novelties = page.getByText(/sucursal|por aprobar|por revisar|límites|sin PIN/i);
  await shop.owner.visit(page, '/app/dashboard');
  await expect(strip(page)).toHaveText('Hoy 1 visita 1 nuevo 0 canjes');
  await expect(novelties).toHaveCount(0);
  await expect(field(page, 'Cambiar de negocio')).toBeHidden();
  await page.goto(`/app/historial/${ana.id}`);
  await expectTexts(page, 'Recibió 12 sellos');
  await expect(novelties).toHaveCount(0);
  await page.goto('/app/metricas');
  await expect(page.getByText('1 nuevo, nadie ha vuelto')).toBeVisible();
  await expect(novelties).toHaveCount(0);
  await page.goto('/app/equipo');
  await expectTexts(page, 'No hay invitaciones por aceptar.', `Dueño · ${shop.owner.email}`);
  await expect(novelties).toHaveText(['Sucursales y cajas']);
  await link(page, 'Caja').click();
  await expect(heading(page, 'Caja')).toBeAttached();
  await expect(novelties).toHaveCount(0);
});
