import type { Customer } from '../../../web/src/shared/api/types';
import { expect, test } from '../support/fixtures';
import { ALWAYS_DOUBLE, EVERY_RULE } from '../support/programme';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  field,
  fill,
  itemsOf,
  PHONE,
  whileOffline,
} from '../support/screen';
import { openTill, typePhone } from '../support/till';

test('the till announces a gift, redeems it in one tap and undoes that', async ({ page, shop }) => {
  const milestones = [{ stamps: 6, reward: 'Un café' }];
  await shop.call('PATCH', '/program', { milestones, welcomeGift: 'Un pan', expiryMonths: 6 });
  const ana = await shop.enrol('Ana', { stamps: 5 });
  await page.setViewportSize(PHONE);
  await openTill(page, await shop.hire('cashier', 'Lupita'));
  await typePhone(page, ana.phone);
  await expect(page.getByText('Sus sellos valen hasta el')).toBeVisible();
  await button(page, 'Canjear Un pan').click();
  await expectTexts(page, 'Regalo canjeado');
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado', '¡Ganó un regalo: «Un café»!');

  await button(page, 'Deshacer el canje de Un pan').click();
  await expect(button(page, 'Canjear Un pan')).toBeVisible();
  await button(page, 'Deshacer').click();
  await expect(page.getByText('¡Ganó')).toBeHidden();
  await expect(itemsOf(page, 'Regalos')).toHaveCount(1);
  await whileOffline(page, async () => {
    await expectTexts(page, 'Para canjear regalos hace falta internet.');
    await expect(button(page, 'Canjear Un pan')).toBeDisabled();
  });
  expect(await shop.call('GET', `/customers/${ana.id}`)).toMatchObject({
    stamps: 5,
    gifts: [{ reward: 'Un pan' }],
  });
});

test('the amount pad counts the stamps, and sends no amount that gives none', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { centavosPerStamp: 5_000, bonuses: [ALWAYS_DOUBLE] });
  const ana = await shop.enrol('Ana');
  await page.setViewportSize(PHONE);
  await openTill(page, shop.owner);
  await typePhone(page, ana.phone);
  const pad = page.getByRole('form', { name: 'Compra' });
  for (const key of '49.9') await button(pad, key).click();
  await button(page, 'Dar sellos').click();
  await expectTexts(page, 'Con menos de $50 no hay sello.');
  await fill(page, { 'Monto de la compra': '5050' }, 'Dar sellos');
  await expectTexts(page, 'Revisa el monto: da más de 100 sellos.');
  await fill(page, { 'Monto de la compra': '149.99' });
  await expectTexts(page, '$149.99 da 4 sellos, con doble sello');
  await expect(button(page, 'Dar 4 sellos')).toBeInViewport();
  await button(page, 'Dar 4 sellos').click();
  await expectTexts(page, '4 sellos agregados');
  await expectStamps(page, 4);

  await page.goto(`/app/historial/${ana.id}`);
  await expectTexts(page, 'Por una compra de $149.99.', 'Con doble sello.');
});

test('a purchase waits on the device, and outlives the rule that it was made under', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { centavosPerStamp: 5_000, bonuses: [ALWAYS_DOUBLE] });
  const ana = await shop.enrol('Ana');
  await openTill(page, shop.owner);
  await cut(page, 'GET .*');
  await cut(page, 'POST /stamps');
  await page.reload();
  await expectTexts(page, 'Ahora hay doble sello');
  await typePhone(page, ana.phone);
  await expect(field(page, 'Monto de la compra')).toBeFocused();
  await page.keyboard.type('150\n');
  await expectTexts(page, 'Compra de $150 guardada para enviar', '3 sellos por enviar');

  await shop.call('PATCH', '/program', { centavosPerStamp: null });
  const sent = page.waitForRequest(/stamps$/);
  await page.unrouteAll({ behavior: 'wait' });
  await page.evaluate(() => dispatchEvent(new Event('online')));
  expect((await sent).postDataJSON()).toMatchObject({ quantity: 3, amountCentavos: 15_000 });
  await expectTexts(page, '6 sellos agregados');
  expect(await shop.stampsOf(ana)).toBe(6);
});

test("the bonus sign comes and goes by the shop's clock", async ({ page, shop }) => {
  const bonus = { weekdays: [2], from: '16:00', to: '18:00', multiplier: 3 };
  await shop.call('PATCH', '/program', { bonuses: [bonus] });
  await page.clock.setFixedTime('2026-03-03T15:59:00-06:00');
  await openTill(page, shop.owner);
  const sign = page.getByText('Ahora hay triple sello');
  await expect(sign).toBeHidden();
  await page.clock.setFixedTime('2026-03-03T16:00:00-06:00');
  await expect(sign).toBeVisible();
  await page.clock.setFixedTime('2026-03-03T18:00:00-06:00');
  await expect(sign).toBeHidden();
});

test('the dashboard says what a stamp gave, and it and the history redeem gifts', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { welcomeGift: 'Un pan', bonuses: [ALWAYS_DOUBLE] });
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await button(page, 'Sello').click();
  await expectTexts(page, '2 sellos agregados a Ana. Ahora tiene 2. ¡Ganó un regalo: «Un pan»!');
  await button(page, '1 regalo').click();
  await button(page, 'Canjear Un pan').click();
  await button(page, 'Deshacer el canje de Un pan').click();
  await expect(button(page, 'Canjear Un pan')).toBeVisible();

  await page.goto(`/app/historial/${ana.id}`);
  await button(page, 'Canjear Un pan').click();
  await expect(itemsOf(page, 'Movimientos')).toContainText([
    'Canjeó su regalo «Un pan»',
    'Se deshizo el canje de su regalo «Un pan»',
    'Canjeó su regalo «Un pan»',
    'Regalo de bienvenida: «Un pan»',
  ]);
});

test('staff are asked for a birthday only where it is of use', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/nuevo-cliente');
  await fill(page, { 'Nombre Completo': 'Caro', 'Número de Teléfono': '3312345678' });
  await expect(field(page, 'Mes')).toBeHidden();
  await shop.call('PATCH', '/program', { birthdayGift: 'Un pastel' });
  await field(page, 'Día').selectOption('30');
  await button(page, 'Registrar Cliente').click();
  await expectTexts(page, 'Elige el día y el mes, o deja los dos vacíos.');
  await field(page, 'Mes').selectOption('febrero');
  await expectTexts(page, 'Ese mes no tiene ese día.');
  await field(page, 'Día').selectOption('29');
  await button(page, 'Registrar Cliente').click();
  await expectTexts(page, 'Cliente "Caro" registrado con éxito.');
  const [caro] = (await shop.call<{ items: Customer[] }>('GET', '/customers')).items;
  expect(caro?.birthday).toBe('02-29');

  await shop.call('PATCH', '/program', { birthdayGift: null });
  await page.goto(`/app/editar-cliente/${caro?.id}`);
  for (const label of ['Día', 'Mes']) await field(page, label).selectOption('');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cliente actualizado con éxito.');
  expect(await shop.call('GET', `/customers/${caro?.id}`)).toMatchObject({ birthday: null });
});

test('the merge preview and the replay tell of gifts', async ({ page, shop }) => {
  await shop.call('PATCH', '/program', EVERY_RULE);
  const ana = await shop.enrol('Ana', { stamps: 3 });
  const duplicate = await shop.enrol('Anita');
  await shop.owner.visit(page, `/app/fusionar/${duplicate.id}?con=${ana.id}`);
  await expect(itemsOf(page, 'Las dos tarjetas').last()).toContainText('6 sellos · 2 regalos');
  await expect(page.getByText('Los regalos sin canjear quedan en esta tarjeta.')).toBeVisible();

  await shop.call('PATCH', '/program', { centavosPerStamp: 9_000 });
  await page.goto('/app/auditoria');
  await expectTexts(page, 'Un sello por cada $90 de compra.');
  await button(itemsOf(page, 'Eventos').nth(1), 'Reproducir hasta aquí').click();
  await expect(itemsOf(page, 'Reglas')).toContainText(['Un sello por cada $50 de compra']);
  const gifts = page.locator('[data-header="Regalos sin canjear"]');
  await expect(gifts.filter({ hasText: '2' })).toHaveCount(1);
});
