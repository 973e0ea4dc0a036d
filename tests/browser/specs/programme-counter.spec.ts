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
  loseAnswer,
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
  await expectTexts(page, 'Compra de $150 guardada para enviar', '6 sellos por enviar');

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

  await page.keyboard.press('Escape');
  await button(page, 'Varios').click();
  await expect(button(page, 'Dar 2 sellos')).toBeVisible();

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
  await expect(page.getByText('Unirlas no da regalos a medio camino')).toBeVisible();
  await expect(page.getByText('Los regalos sin canjear quedan en esta tarjeta.')).toBeVisible();

  await shop.call('PATCH', '/program', { centavosPerStamp: 9_000 });
  await page.goto('/app/auditoria');
  await expectTexts(page, 'Un sello por cada $90 de compra.');
  await button(itemsOf(page, 'Eventos').nth(1), 'Reproducir hasta aquí').click();
  await expect(itemsOf(page, 'Reglas')).toContainText(['Un sello por cada $50 de compra']);
  const gifts = page.locator('[data-header="Regalos sin canjear"]');
  await expect(gifts.filter({ hasText: '2' })).toHaveCount(1);
});

for (const place of ['till', 'dashboard', 'history']) {
  test(`in the ${place}, a gift in doubt or redeemed elsewhere keeps its place`, async ({
    page,
    shop,
    server,
  }) => {
    const milestones = [
      { stamps: 1, reward: 'Un café' },
      { stamps: 2, reward: 'Un té' },
    ];
    await shop.call('PATCH', '/program', { milestones, welcomeGift: 'Un pan' });
    const ana = await shop.enrol('Ana', { stamps: 2 });
    await page.setViewportSize(PHONE);
    if (place === 'till') {
      await openTill(page, shop.owner);
      await page.keyboard.type(ana.phone);
    } else if (place === 'dashboard') {
      await shop.owner.visit(page, '/app/dashboard');
      await button(page, '3 regalos').click();
    } else await shop.owner.visit(page, `/app/historial/${ana.id}`);
    const coffee = button(page, 'Canjear Un café');
    await coffee.click({ trial: true });
    await page.evaluate(() => document.fonts.ready.then(() => undefined));
    const spot = await coffee.boundingBox();

    await loseAnswer(page, server, /redemptions$/);
    await coffee.click();
    await expect(page.getByText('Comprobando si se completó')).toBeVisible();
    await shop.call('POST', `/customers/${ana.id}/redemptions`, { giftId: ana.gifts[0]?.id });
    await expectTexts(page, 'Ya no disponible');
    await expect(button(page, 'Canjear Un pan')).toBeDisabled();
    expect(await coffee.boundingBox()).toEqual(spot);
    await coffee.click({ force: true });

    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await expectTexts(page, 'Regalo canjeado');
    expect(await button(page, 'Deshacer el canje de Un café').boundingBox()).toEqual(spot);
    expect(await shop.call('GET', `/customers/${ana.id}`)).toMatchObject({
      gifts: [{ reward: 'Un té' }],
    });
  });
}

test('redeeming keeps the typed amount, and each of the two can be undone', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { centavosPerStamp: 5_000 });
  const ana = await shop.enrol('Ana', { stamps: 10 });
  await page.setViewportSize(PHONE);
  await openTill(page, shop.owner);
  await page.keyboard.type(ana.phone);
  await fill(page, { 'Monto de la compra': '200' }, 'Redimir');
  await expectTexts(page, 'Recompensa canjeada');
  await button(page, 'Dar 4 sellos').click();
  await expectTexts(page, '4 sellos agregados');
  await expectStamps(page, 4);
  await button(page, 'Deshacer').click();
  await expectTexts(page, 'Recompensa canjeada');
  await expectStamps(page, 0);
  await button(page, 'Deshacer').click();
  await expectStamps(page, 10);
});

for (const [bonus, bonuses] of Object.entries({ gone: [], standing: [ALWAYS_DOUBLE] })) {
  test(`a purchase that a new price refuses gets what was promised, with the bonus ${bonus}`, async ({
    page,
    shop,
  }) => {
    await shop.call('PATCH', '/program', { centavosPerStamp: 5_000, bonuses: [ALWAYS_DOUBLE] });
    const ana = await shop.enrol('Ana');
    await openTill(page, shop.owner);
    await whileOffline(page, async () => {
      await page.keyboard.type(ana.phone);
      await fill(page, { 'Monto de la compra': '60' }, 'Dar 2 sellos');
      await expectTexts(page, '2 sellos por enviar');
      await shop.call('PATCH', '/program', { centavosPerStamp: 10_000, bonuses });
    });
    await expect(page.getByText('Ahora hay doble sello')).toHaveCount(bonuses.length);
    await button(page, 'Dar 2 sellos sin monto').click();
    await expectTexts(page, '2 sellos pendientes enviados.');
    expect(await shop.stampsOf(ana)).toBe(2);
  });
}

test("a gift's long name does not widen the till", async ({ page, shop }) => {
  const welcomeGift = 'Frappé/Capuchino/Americano/Chocolate/Tisana/Limonada/Naranjada';
  await shop.call('PATCH', '/program', { welcomeGift });
  const ana = await shop.enrol('Ana');
  await page.setViewportSize(PHONE);
  await openTill(page, shop.owner);
  await page.keyboard.type(ana.phone);
  await button(page, 'Dar sello').click();
  await expect(page.getByText('¡Ganó un regalo')).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});

test('while an amount is asked for, it gets the digits and the only keys', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { centavosPerStamp: 5_000, welcomeGift: 'Un pan' });
  const ana = await shop.enrol('Ana', { stamps: 1 });
  await openTill(page, shop.owner);
  await page.keyboard.type(ana.phone);
  await button(page, 'Canjear Un pan').click();
  await expectTexts(page, 'Regalo canjeado');
  await page.keyboard.type('15');
  await button(page, '0').click();
  await button(page, 'Dar 3 sellos').click();
  await expectStamps(page, 4);
  await expect(button(page, 'Borrar todo')).toBeVisible();
});
