import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  heading,
  hold,
  PHONE,
  signIn,
  stopClock,
} from '../support/screen';
import { openTill, typePhone } from '../support/till';

// What people go on to do while a write has no answer yet.

const STILL_CHECKING = 'Aún comprobamos si se completó el intento anterior.';
const CHECKING = 'Comprobando si se completó';

test.use({ viewport: PHONE });

test('asking again for a redemption with no answer redeems once', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 20 });
  await openTill(page, shop.owner);
  const release = await hold(page, '/redemptions');
  await typePhone(page, ana.phone);
  await button(page, 'Redimir').click();
  await button(page, 'Siguiente').click();
  await typePhone(page, ana.phone);
  await button(page, 'Redimir').click();
  await expectTexts(page, STILL_CHECKING);
  release();
  await expectTexts(page, '¡Recompensa canjeada para Ana!');
  expect(await shop.stampsOf(ana)).toBe(10);
});

test('a stamp with no answer, asked for again after a reload, counts once', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await shop.owner.visit(page, '/app/dashboard');
  await cut(page, 'POST /stamps');
  await button(page, 'Sello').click();
  await expect(page.getByText(CHECKING)).toBeVisible();
  await page.reload();
  await button(page, 'Sello').click();
  await expectTexts(page, STILL_CHECKING);
  await page.unrouteAll({ behavior: 'wait' });
  await expect(page.getByText(CHECKING)).toBeHidden();
  expect(await shop.stampsOf(ana)).toBe(3);
});

test('a redemption that a change of shift cuts off is reported', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 10 });
  await openTill(page, await shop.hire('cashier', 'Lupita'));
  await cut(page, 'POST /redemptions');
  await typePhone(page, ana.phone);
  await button(page, 'Redimir').click();
  await button(page, 'Cambiar de turno').click();
  await expect(button(page, 'Iniciar Sesión')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await expectTexts(page, 'No sabemos si se completó el canje de Ana.');
});

test('a sign-out whose answer is lost leaves the next cashier signed in', async ({
  page,
  shop,
  server,
}) => {
  const rosa = await shop.hire('cashier', 'Rosa');
  await openTill(page, await shop.hire('cashier', 'Lupita'));
  let dropAnswer = () => {};
  const hasRosaSignedIn = new Promise<void>((resolve) => {
    dropAnswer = resolve;
  });
  let attemptCount = 0;
  await page.route('**/auth/logout', async (route) => {
    attemptCount++;
    const url = route.request().url().replace(server.url, server.loopbackUrl);
    await route.fetch({ url, headers: await route.request().allHeaders() });
    await hasRosaSignedIn;
    await route.abort();
  });
  await button(page, 'Cambiar de turno').click();
  await signIn(page, rosa.email);
  await expectTexts(page, 'Cajero · Rosa');
  dropAnswer();
  await expect
    .poll(() => page.evaluate(() => Object.keys(sessionStorage).join()))
    .not.toContain('intent.');
  expect(attemptCount).toBe(1);
  await page.reload();
  await expect(heading(page, 'Caja')).toBeVisible();
});

test('a stamp is announced to a cashier who has moved on', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await openTill(page, shop.owner);
  await typePhone(page, ana.phone);
  await expectStamps(page, 2);
  await stopClock(page);
  const release = await hold(page, '/stamps');
  await button(page, 'Dar sello').click();
  await expect(button(page, 'Cancelar')).toBeHidden();
  await button(page, 'Siguiente').click();
  release();
  await expectTexts(page, '1 sello agregado a Ana. Ahora tiene 3.');
});

test('a reward that overtakes a stamp keeps its receipt, and undoing it shows the stamp', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 10 });
  await openTill(page, shop.owner);
  await typePhone(page, ana.phone);
  const release = await hold(page, '/stamps');
  await button(page, 'Dar sello').click();
  await button(page, 'Redimir').click();
  await expect(heading(page, 'Sellos en este dispositivo')).toBeVisible();
  await expectTexts(page, 'Recompensa canjeada');
  release();
  await expectStamps(page, 1);

  await button(page, 'Deshacer').click();
  await expectTexts(page, 'Sello agregado');
  expect(await shop.stampsOf(ana)).toBe(11);
  await button(page, 'Deshacer').click();
  await expect(button(page, 'Dar sello')).toBeVisible();
  expect(await shop.stampsOf(ana)).toBe(10);
});

test('the receipt of a queued stamp follows another tab that sends it', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana');
  await openTill(page, shop.owner);
  await cut(page, 'POST /stamps');
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello guardado para enviar');
  await (await page.context().newPage()).goto(page.url());
  await expectTexts(page, 'Sello agregado');
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('a queued stamp that is refused ends its turn, and says why', async ({ page, shop }) => {
  await openTill(page, shop.owner);
  await page.context().setOffline(true);
  await typePhone(page, '3399999999');
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello guardado para enviar');
  await page.context().setOffline(false);
  await expectTexts(page, 'No se pudo agregar el sello.');
  await expect(page.getByText('Sello guardado para enviar')).toBeHidden();
  await expect(button(page, 'Corregir el número')).toBeVisible();
});
