import type { Page } from '@playwright/test';
import { Account, entriesOf } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { addBranch, addStaff, addTill, pair, startShift, tillsOf } from '../support/pairedTill';
import {
  button,
  cut,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  signIn,
  whileOffline,
} from '../support/screen';
import { openTill, queueStamp, typePhone } from '../support/till';

/** It asks the server, since a slow answer can put back the cookie of a sign-in that has ended. */
async function hasSignIn(page: Page): Promise<boolean> {
  const cookie = (await page.context().cookies()).find(({ name }) => name === 'lealtad_session');
  if (!cookie) return false;
  return page.evaluate(async (token) => {
    const headers = { Authorization: `Bearer ${token}` };
    return (await fetch('/api/v1/auth/me', { headers, credentials: 'omit' })).ok;
  }, cookie.value);
}

async function pairOnScreen(page: Page, code: string): Promise<void> {
  await fill(page, { 'Código de la caja': code }, 'Vincular');
  await expect(button(page, 'Escanear QR')).toBeVisible();
}

test("a typed code makes the tablet a branch's till, and the owner's screen follows", async ({
  page,
  shop,
  browser,
  server,
}) => {
  const centro = await addBranch(shop, 'Centro');
  const ana = await shop.enrol('Ana');
  const phone = await browser.newPage();
  await shop.owner.visit(phone, '/app/sucursales');
  await button(phone, 'Agregar caja').click();
  await fill(phone, { 'Nombre de la caja': 'Barra' }, 'Crear código');
  const code = await field(phone, 'Código de la caja').innerText();

  await page.goto('/login');
  await link(page, 'Vincular una caja').click();
  await pairOnScreen(page, code.toLowerCase().replace('-', ' '));
  await expect(page.getByRole('banner')).toContainText('Barra · Centro');
  await expect(heading(phone, 'Caja vinculada')).toBeVisible();
  await button(phone, 'Listo').click();

  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
  expect(await entriesOf(shop, ana)).toMatchObject([
    { actor: { till: true }, data: { branchId: centro.id } },
  ]);

  // A new code for a till that is paired waits for its own tablet.
  await button(phone, 'Nuevo código para Barra').click();
  await button(phone, 'Crear código').click();
  const second = await field(phone, 'Código de la caja').innerText();
  await Account.open(server, '/auth/till', { code: second });
  await expect(heading(phone, 'Caja vinculada')).toBeVisible();
  await expectTexts(page, 'La caja «Barra» ya no está vinculada.');
  await phone.close();
});

test('a link warns whoever is signed in, waits for a tap, and works once', async ({
  page,
  shop,
}) => {
  const pairing = await addTill(shop);
  const path = `/vincular${new URL(pairing.link).hash}`;
  const lupita = await shop.hire('cashier', 'Lupita');
  await page.goto('/login');
  await signIn(page, lupita.email);
  await expect(heading(page, 'Caja')).toBeVisible();
  await page.goto(path);
  await expect(page.getByText(`se cerrará la sesión de ${lupita.email}`)).toBeVisible();
  expect(await tillsOf(shop)).toMatchObject([{ isPaired: false }]);
  await button(page, 'Vincular').click();
  await expect(page.getByRole('banner')).toContainText('Barra');
  expect(await page.context().cookies()).toMatchObject([{ name: 'lealtad_till' }]);

  await page.goto(path);
  await expect(page.getByText('Este dispositivo ya es la caja «Barra».')).toBeVisible();
  await button(page, 'Vincular').click();
  await expect(field(page, 'Código de la caja')).toHaveAttribute('aria-invalid', 'true');
  await link(page, 'Ir a la caja').click();
  await expect(button(page, 'Escanear QR')).toBeVisible();
});

test('a pairing whose answer is lost to a reload is still finished', async ({
  page,
  shop,
  openFront,
  server,
}) => {
  const front = await openFront(server);
  front.meddle = async ({ url }) => (url?.endsWith('/auth/till') ? 'lose' : 'pass');
  await page.goto(`${front.plainUrl}/vincular#codigo=${(await addTill(shop)).code}`);
  await button(page, 'Vincular').click();
  await expect(page.getByText('Comprobando si se completó la vinculación')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Comprobando si se completó la vinculación')).toBeVisible();
  front.meddle = undefined;
  await link(page, 'Ir a la caja').click();
  await expect(button(page, 'Escanear QR')).toBeVisible();
});

test('a code that has run out is replaced from the same dialog', async ({ page, shop }) => {
  await page.clock.install();
  await shop.owner.visit(page, '/app/sucursales');
  await button(page, 'Agregar caja').click();
  await fill(page, { 'Nombre de la caja': 'Barra' }, 'Crear código');
  const code = await field(page, 'Código de la caja').innerText();
  await page.clock.setSystemTime(Date.now() + 16 * 60_000);
  await expect(heading(page, 'El código venció')).toBeVisible();
  await page.clock.setSystemTime(Date.now());
  await button(page, 'Crear código').click();
  await expect(field(page, 'Código de la caja')).not.toHaveText(code);
});

for (const [fault, hours] of Object.entries({ fast: 2, slow: -2 })) {
  test(`a code shows for its 15 minutes on a phone whose clock is ${fault}`, async ({
    page,
    shop,
  }) => {
    await page.clock.install({ time: Date.now() + hours * 3_600_000 });
    await shop.owner.visit(page, '/app/sucursales');
    await button(page, 'Agregar caja').click();
    await fill(page, { 'Nombre de la caja': 'Barra' }, 'Crear código');
    await expect(field(page, 'Código de la caja')).toBeVisible();
    await page.clock.fastForward('14:00');
    await page.clock.runFor(2_000);
    await expect(field(page, 'Código de la caja')).toBeVisible();
    await page.clock.fastForward('01:00');
    await expect(heading(page, 'El código venció')).toBeVisible();
  });
}

test("a former till's stamp is pointed to only where its list shows", async ({ page, shop }) => {
  const ana = await shop.enrol('Ana');
  const till = await addTill(shop);
  await openTill(page, await pair(shop, till));
  await cut(page, 'POST /stamps');
  await queueStamp(page, ana.phone);
  await shop.call('DELETE', `/tills/${till.id}`);
  await addStaff(shop, 'Lupita');
  await page.goto(`/vincular#codigo=${(await addTill(shop, undefined, 'Terraza')).code}`);
  await button(page, 'Vincular').click();
  await expectTexts(page, '1 sello por revisar al empezar el turno');
  await startShift(page, 'Lupita');
  await expectTexts(page, '1 sello por revisar, aquí abajo', 'Sellos en este dispositivo');
});

test('a till has no account to manage or to sign out of', async ({ page, shop }) => {
  await openTill(page, await pair(shop, await addTill(shop)));
  await expect(button(page, 'Cerrar Sesión').or(button(page, 'Cambiar de turno'))).toHaveCount(0);
  for (const path of ['/app/ajustes', '/app/cuenta', '/nuevo-negocio', '/app/sucursales']) {
    await page.goto(path);
    await expect(page).toHaveURL('/app/caja');
  }
  await page.goto('/app/nuevo-cliente');
  await expect(link(page, 'Volver a Clientes')).toBeVisible();
});

test('an owner signs in on the tablet for a moment, and its queue goes on as the till', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  await openTill(page, await pair(shop, await addTill(shop)));
  await cut(page, 'POST /stamps');
  await queueStamp(page, ana.phone);
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await expect(heading(page, 'Clientes')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await entriesOf(shop, ana)).toMatchObject([{ actor: { till: true } }]);

  await button(page, 'Salir y volver a la caja').click();
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await expect(page.getByRole('banner')).toContainText('Barra');
  await expect(page.getByRole('alert')).toBeHidden();
  await page.goto('/app/equipo');
  await expect(page).toHaveURL('/app/caja');
});

test('an owner leaves the tablet with no connection, and is signed out once it returns', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  await openTill(page, await pair(shop, await addTill(shop)));
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await link(page, 'Caja').click();
  await cut(page, 'POST /logout');
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await whileOffline(page, async () => {
    await queueStamp(page, ana.phone);
    await button(page, 'Salir y volver a la caja').click();
    await expect(page.getByRole('banner')).toContainText('Barra');
  });

  // The server still takes her cookie, and the device does not.
  await page.goto('/app/equipo');
  await expect(page).toHaveURL('/app/caja');
  await expect(page.getByRole('banner')).toContainText('Barra');
  expect(await hasSignIn(page)).toBe(true);
  await page.unrouteAll({ behavior: 'wait' });
  await expect.poll(() => hasSignIn(page)).toBe(false);
  expect(await entriesOf(shop, ana)).toMatchObject([{ actor: { kind: 'owner' } }]);
});

test('an owner whose sign-out never left the tablet can sign in on it again', async ({
  page,
  shop,
}) => {
  await openTill(page, await pair(shop, await addTill(shop)));
  await cut(page, 'POST /logout');
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await button(page, 'Salir y volver a la caja').click();
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await expect(link(page, 'Equipo')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await page.goto('/app/equipo');
  await expect(heading(page, 'Integrantes')).toBeVisible();
});

test('an admin who leaves a paired tablet is signed out of it', async ({ page, shop, admin }) => {
  await openTill(page, await pair(shop, await addTill(shop)));
  await link(page, 'Soy el dueño').click();
  await signIn(page, admin.email);
  await button(page, 'Cerrar Sesión').click();
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await expect.poll(() => hasSignIn(page)).toBe(false);
});

test('a revoked till keeps its unsent stamps, and the owner hands each in once', async ({
  page,
  shop,
  browser,
  server,
}) => {
  const [ana, beto] = [await shop.enrol('Ana'), await shop.enrol('Beto')];
  const centro = await addBranch(shop, 'Centro');
  const lupita = await addStaff(shop, 'Lupita');
  await (await pair(shop, await addTill(shop, centro))).visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  await cut(page, 'POST /stamps');
  await loseAnswer(page, server, `**/${beto.id}/stamps`);
  for (const { phone } of [ana, beto]) await queueStamp(page, phone);
  await expect.poll(() => tillsOf(shop)).toMatchObject([{ unsentStamps: 2 }]);

  const phone = await browser.newPage();
  await shop.owner.visit(phone, '/app/sucursales');
  await expect(itemsOf(phone, 'Cajas')).toContainText([/Último contacto: .*2 sellos sin enviar/]);
  await button(phone, 'Desvincular Barra').click();
  await expectTexts(phone, 'Tiene 2 sellos sin enviar.');
  await button(phone, 'Sí, desvincular').click();
  await expectTexts(phone, 'Caja «Barra» desvinculada.');
  await phone.close();

  await expectTexts(page, 'La caja «Barra» ya no está vinculada.');
  await page.unrouteAll({ behavior: 'wait' });
  await page.reload();
  await expect(itemsOf(page, 'Sellos sin enviar')).toHaveCount(2);
  await signIn(page, shop.owner.email);
  await button(page, 'Aplicar todos').click();
  await expect(heading(page, 'Sellos en este dispositivo')).toBeHidden();
  expect(await entriesOf(shop, ana)).toMatchObject([
    { data: { branchId: centro.id, pickedMemberId: lupita.id } },
  ]);
  expect(await entriesOf(shop, beto)).toMatchObject([{ actor: { id: lupita.id } }]);
});

test('an owner who revokes the tablet in her hands is offered its stamps', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const till = await addTill(shop);
  await openTill(page, await pair(shop, till));
  await cut(page, 'POST /stamps');
  await queueStamp(page, ana.phone);
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await expect(heading(page, 'Clientes')).toBeVisible();
  await shop.call('DELETE', `/tills/${till.id}`);
  await page.unrouteAll({ behavior: 'wait' });
  await shop.call('PATCH', '/program', { cashierLimits: { stampsPerDay: 1 } });
  await link(page, '1 sello por revisar en la Caja').click();
  await expect(
    page.getByText('Se dio en la caja «Barra», que ya no está vinculada.'),
  ).toBeVisible();
  await expect(page.getByText('cuentan aunque pasen los límites')).toBeVisible();
  await button(page, 'Aplicar').click();
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await shop.stampsOf(ana)).toBe(1);
});
