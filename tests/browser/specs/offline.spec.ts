import type { HistoryEntry, Page } from '../../../web/src/shared/api/types';
import { expect, test } from '../support/fixtures';
import {
  button,
  comeBackTo,
  cut,
  expectStamps,
  expectTexts,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  manifestOf,
  signIn,
} from '../support/screen';
import { installed, openTill, queueStamp } from '../support/till';

test('three stamps offline, a reload and a reconnection give exactly three, dated when given', async ({
  page,
  context,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 10 });
  await openTill(page, shop.owner, server.loopbackUrl);
  await installed(page);
  await context.setOffline(true);
  const givenAt = new Date(Date.now() - 3_600_000);
  await page.clock.setFixedTime(givenAt);
  await queueStamp(page, ana.phone);
  await queueStamp(page, `${server.url}/view/${shop.slug}#c=${ana.id}\n`);
  await page.reload();
  await expectTexts(page, '2 sellos por enviar', 'Escanear QR');
  await page.keyboard.type(ana.phone);
  await expect(page.getByText('Para canjear hace falta internet.')).toBeVisible();
  await expect(button(page, 'Redimir')).toBeHidden();
  await button(page, 'Dar sello').click();
  await button(page, 'Deshacer').click();
  await button(page, 'Dar sello').click();
  await expectTexts(page, '3 sellos por enviar');

  await context.setOffline(false);
  await expectTexts(page, 'Sello agregado');
  await expect(page.getByText('por enviar')).toBeHidden();
  expect(await shop.stampsOf(ana)).toBe(13);
  const { items } = await shop.call<Page<HistoryEntry>>('GET', `/customers/${ana.id}/history`);
  expect(items[0]?.data).toMatchObject({ givenAt: givenAt.toISOString() });
  await page.goto(`${server.loopbackUrl}/app/historial/${ana.id}`);
  await expect(page.getByText('Se dio sin conexión')).toHaveCount(3);
});

test('a stamp that did commit is not repeated, even if its phone has changed hands', async ({
  page,
  context,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/caja');
  await expect(heading(page, 'Caja')).toBeVisible();
  await context.setOffline(true);
  await queueStamp(page, ana.phone);
  await loseAnswer(page, server, '**/stamps');
  await context.setOffline(false);
  await expect.poll(() => shop.stampsOf(ana)).toBe(1);

  await shop.call('PATCH', `/customers/${ana.id}`, { phone: '8112345678' });
  const heir = await shop.enrol('Beto', { phone: ana.phone });
  await expectTexts(page, '1 sello por enviar');
  // The till is left first, or its next retry could send the stamp before the reload.
  await page.goto('about:blank');
  await page.unrouteAll({ behavior: 'wait' });
  await page.goto('/app/caja');
  await expectTexts(page, '1 sello pendiente enviado.');
  expect([await shop.stampsOf(ana), await shop.stampsOf(heir)]).toEqual([1, 0]);
});

test('refused stamps stay listed until they are given a card or discarded', async ({
  page,
  context,
  shop,
}) => {
  const gone = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/caja');
  await expect(heading(page, 'Caja')).toBeVisible();
  await context.setOffline(true);
  await queueStamp(page, '3312345678');
  await queueStamp(page, `c=${gone.id}\n`);
  await shop.call('DELETE', `/customers/${gone.id}`);
  await context.setOffline(false);
  await expectTexts(page, '2 sellos por revisar, aquí abajo');

  await page.reload();
  await button(page, 'Crear su tarjeta').click();
  await fill(page, { 'Nombre Completo': 'Beto' }, 'Registrar');
  await expectStamps(page, 1);
  await button(page, 'Descartar').click();
  await button(page, 'Sí, descartar').click();
  await expect(heading(page, 'Sellos en este dispositivo')).toBeHidden();
});

test('no stamp goes out under another account', async ({ page, context, shop }) => {
  const ana = await shop.enrol('Ana');
  const lupita = await shop.hire('cashier', 'Lupita');
  await lupita.visit(page, '/app/caja');
  await expect(heading(page, 'Caja')).toBeVisible();
  await context.setOffline(true);
  await queueStamp(page, ana.phone);

  // As if the owner had signed in from another tab of this browser.
  await shop.owner.lendCookie(page);
  await context.setOffline(false);
  await expect(page.getByText(`Ahora estás como ${shop.owner.email}.`)).toBeVisible();
  await expect(page.getByText('Se enviará cuando Lupita vuelva a entrar')).toBeVisible();
  expect(await shop.stampsOf(ana)).toBe(0);

  await button(page, 'Cambiar de turno').click();
  await signIn(page, lupita.email);
  await expectTexts(page, '1 sello pendiente enviado.');
  await page.goto(`/app/historial/${ana.id}`);
  await expect(itemsOf(page, 'Movimientos')).toHaveText([/Lupita.*Saldo: 1/, /Saldo: 0/]);
});

test('with Wi-Fi but no server behind it, the till opens and keeps the stamp', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/caja');
  await expect(heading(page, 'Caja')).toBeVisible();
  await cut(page, 'GET .*');
  await page.reload();
  await queueStamp(page, ana.phone);
  await page.unrouteAll();
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('a kept card opens offline, until it is taken off the phone', async ({
  page,
  context,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 4 });
  const publicPage = `${server.loopbackUrl}/view/${shop.slug}`;
  await page.goto(`${publicPage}#c=${ana.id}`);
  await expectStamps(page, 4);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await button(page, 'Guardar en este celular').click();
  await installed(page);
  await expectTexts(page, 'Guardada en este celular. Abre aun sin internet.');
  await shop.stamp(ana, 1);
  await expectStamps(page, 5);

  await context.setOffline(true);
  await page.goto(publicPage);
  await link(page, 'Soy Ana, ver mis sellos').click();
  await expectStamps(page, 5);
  await expect(page.getByRole('img', { name: 'Código QR' })).toBeVisible();
  await button(page, 'Quitarla de este celular').click();
  await expect(button(page, 'Guardar en este celular')).toBeVisible();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test('the app can be installed, and a new release is offered to an open till', async ({
  page,
  shop,
  server,
  openFront,
}) => {
  const front = await openFront(server);
  await shop.owner.visit(page, '/app/caja', front.url);
  await installed(page);
  expect(await manifestOf(page)).toMatchObject({
    errors: [],
    start_url: '/app/caja',
    display: 'standalone',
  });
  await expect(button(page, 'Actualizar')).toBeHidden();

  front.suffixes.set('/sw.js', '\n// the next release');
  await comeBackTo(page);
  await button(page, 'Actualizar').click();
  await expect(button(page, 'Actualizar')).toBeHidden();
  await expect(heading(page, 'Caja')).toBeVisible();
});

test('a stamp given online whose answer is lost is confirmed later, once', async ({
  page,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/caja');
  await loseAnswer(page, server, '**/stamps');
  await queueStamp(page, ana.phone);
  expect(await shop.stampsOf(ana)).toBe(1);
  await page.unrouteAll({ behavior: 'wait' });
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('a sign-in that ended meanwhile loses no stamp', async ({ page, context, shop }) => {
  const ana = await shop.enrol('Ana');
  const lupita = await shop.hire('cashier', 'Lupita');
  await lupita.visit(page, '/app/caja');
  await expect(heading(page, 'Caja')).toBeVisible();
  await context.setOffline(true);
  await queueStamp(page, ana.phone);
  await lupita.call('POST', '/auth/logout');
  await context.setOffline(false);
  await signIn(page, lupita.email);
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await shop.stampsOf(ana)).toBe(1);
});
