import type { Business } from '../../../web/src/shared/api/types';
import { entriesOf } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { addBranch, addStaff, addTill, pair } from '../support/pairedTill';
import {
  button,
  expectTexts,
  field,
  fill,
  itemsOf,
  link,
  row,
  signIn,
  whileOffline,
} from '../support/screen';
import { openTill, queueStamp, typePhone } from '../support/till';

const QUESTION = '¿En qué sucursal estás?';

test('an owner adds a branch, prints its poster, closes it and reopens it', async ({
  page,
  shop,
}) => {
  await addBranch(shop, 'Norte');
  await shop.owner.visit(page, '/app/sucursales');
  await button(page, 'Agregar sucursal').click();
  await fill(page, { 'Nombre de la sucursal': 'NORTE' }, 'Agregar');
  await expect(field(page, 'Nombre de la sucursal')).toHaveAttribute('aria-invalid', 'true');
  await fill(
    page,
    { 'Nombre de la sucursal': 'Centro', 'Dirección (Opcional)': 'Calle Falsa 1' },
    'Agregar',
  );
  await link(page, 'Cartel de Centro').click();
  await expectTexts(page, 'Centro · Calle Falsa 1');
  await link(page, 'Volver a Sucursales').click();

  await button(page, 'Cerrar Centro').click();
  await button(page, 'Sí, cerrarla').click();
  await expect(itemsOf(page, 'Sucursales').last()).toContainText('Cerrada.');
  await button(page, 'Reabrir Centro').click();
  await expectTexts(page, 'Sucursal «Centro» reabierta.');
  expect((await shop.call<Business>('GET', '')).branches).toMatchObject([
    { name: 'Norte' },
    { name: 'Centro', isOpen: true },
  ]);
});

test("a till's contact, which no event announces, reaches the owner's open page", async ({
  page,
  shop,
}) => {
  const till = await pair(shop, await addTill(shop));
  await page.clock.install();
  await shop.owner.visit(page, '/app/sucursales');
  await expect(itemsOf(page, 'Cajas')).toHaveCount(1);
  await till.call('POST', '/auth/till/contact', { unsentStamps: 4 });
  await page.clock.fastForward(30_000);
  await expectTexts(page, '4 sellos sin enviar');
});

test('an owner sees a blocked PIN, and a new one lifts the block', async ({
  page,
  shop,
  server,
}) => {
  const { id } = await addStaff(shop, 'Lupita');
  // Reaching it by trying takes two waits of 15 minutes.
  await server.sql(`update pins set wrong_unforgiven = 15 where member_id = '${id}'`);
  await shop.owner.visit(page, '/app/sucursales');
  await expectTexts(page, 'PIN bloqueado');
  await button(page, 'Nuevo PIN para Lupita').click();
  await fill(page, { PIN: '9753' }, 'Guardar');
  await expect(page.getByText('PIN bloqueado')).toBeHidden();

  await button(page, 'Cambiar el nombre de Lupita').click();
  await fill(page, { Nombre: 'Guadalupe' }, 'Guardar');
  await expect(itemsOf(page, 'Personal con PIN')).toContainText(['Guadalupe']);
});

test('one open branch is picked with no question', async ({ page, shop }) => {
  const centro = await addBranch(shop, 'Centro');
  const ana = await shop.enrol('Ana');
  await openTill(page, shop.owner);
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
  await expect(page.getByText(QUESTION)).toBeHidden();
  expect(await entriesOf(shop, ana)).toMatchObject([{ data: { branchId: centro.id } }]);
});

test('the branch is asked once, and every stamp, reward and gift then names it', async ({
  page,
  shop,
}) => {
  await addBranch(shop, 'Centro');
  const norte = await addBranch(shop, 'Norte');
  await shop.call('PATCH', '/program', { welcomeGift: 'Una concha' });
  const ana = await shop.enrol('Ana', { stamps: 8 });
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app/dashboard');
  await button(row(page, 'Ana'), 'Sello').click();
  await button(page, 'Cancelar').click();
  await button(row(page, 'Ana'), 'Sello').click();
  await button(page, 'Norte').click();
  await expectTexts(page, '1 sello agregado a Ana. Ahora tiene 9.');

  await page.goto('/app/caja');
  await expectTexts(page, 'Estás en Norte');
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await button(page, 'Redimir').click();
  await expectTexts(page, 'Recompensa canjeada');
  await button(page, 'Canjear Una concha').click();
  await expectTexts(page, 'Regalo canjeado');
  const [, ...entries] = await entriesOf(shop, ana, [
    'StampsAdded',
    'RewardRedeemed',
    'GiftRedeemed',
  ]);
  expect(entries).toMatchObject(Array(4).fill({ data: { branchId: norte.id } }));
});

test('a queued stamp keeps the branch where it was given, even one closed since', async ({
  page,
  shop,
}) => {
  const [centro, norte] = [await addBranch(shop, 'Centro'), await addBranch(shop, 'Norte')];
  await addBranch(shop, 'Sur');
  const ana = await shop.enrol('Ana');
  await openTill(page, shop.owner);
  await whileOffline(page, async () => {
    for (const name of ['Centro', 'Norte']) {
      await page.getByRole('button', { name: /Elegir$|Cambiar$/ }).click();
      await button(page, name).click();
      await queueStamp(page, ana.phone);
    }
    await shop.call('PATCH', `/branches/${norte.id}`, { isOpen: false });
  });
  await expectTexts(page, '2 sellos pendientes enviados.', QUESTION);
  expect(await entriesOf(shop, ana)).toMatchObject([
    { data: { branchId: centro.id } },
    { data: { branchId: norte.id } },
  ]);
});

test("a tablet's branch outdates the one chosen on it before it was paired", async ({
  page,
  shop,
}) => {
  const centro = await addBranch(shop, 'Centro');
  await addBranch(shop, 'Norte');
  await page.goto('/login');
  await signIn(page, shop.owner.email);
  await page.getByRole('button', { name: /Elegir$/ }).click();
  await button(page, 'Norte').click();
  await page.goto(`/vincular#codigo=${(await addTill(shop, centro)).code}`);
  await button(page, 'Vincular').click();
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await expectTexts(page, 'Estás en Centro');
  await page.getByRole('button', { name: /Cambiar$/ }).click();
  await button(page, 'Norte').click();
  await expectTexts(page, 'Estás en Norte');
});

test('a branch with a till says what must happen before it is closed', async ({ page, shop }) => {
  await addTill(shop, await addBranch(shop, 'Centro'));
  await shop.owner.visit(page, '/app/sucursales');
  await button(page, 'Cerrar Centro').click();
  await expect(page.getByRole('dialog')).toContainText('cambia de sucursal o desvincula: Barra.');
  await expect(button(page, 'Sí, cerrarla')).toBeHidden();
});

test('a shop with one counter sees nothing of branches or shifts', async ({ page, shop }) => {
  await openTill(page, shop.owner);
  await expect(page.getByText(/sucursal|PIN/i)).toHaveCount(0);
});
