import type { Page } from '@playwright/test';
import type { Customer, Session, Staff } from '../../../web/src/shared/api/types';
import { type Account, entriesOf } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { addStaff, addTill, enterPin, PINS, pair, startShift } from '../support/pairedTill';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  field,
  heading,
  itemsOf,
  link,
  loseAnswer,
  signIn,
} from '../support/screen';
import { installed, queueStamp, typePhone } from '../support/till';

let lupita: Staff;
let memo: Staff;
let ana: Customer;
let till: Account;

test.beforeEach(async ({ shop }) => {
  lupita = await addStaff(shop, 'Lupita');
  memo = await addStaff(shop, 'Memo');
  ana = await shop.enrol('Ana');
  till = await pair(shop, await addTill(shop));
});

/** Whose shift the server takes this browser to be in. */
function shiftOnServer(page: Page): Promise<string | null | undefined> {
  return page.evaluate(async () => {
    const session: Session = await (await fetch('/api/v1/auth/me')).json();
    return session.till?.memberId;
  });
}

async function giveStamp(page: Page, { phone }: Customer): Promise<void> {
  await typePhone(page, phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
}

test('staff change shift by pad or by keyboard, and each stamp names who gave it', async ({
  page,
  shop,
}) => {
  await till.visit(page, '/app/dashboard');
  await startShift(page, 'Lupita');
  await giveStamp(page, ana);

  await button(page, 'Cambiar de turno').click();
  await expect.poll(() => shiftOnServer(page)).toBeNull();
  await button(page, 'Memo').click();
  await expect(field(page, 'PIN')).toBeFocused();
  await page.keyboard.type(`${PINS.Memo}\n`);
  await expectTexts(page, 'Atiende Memo');
  await page.reload();
  await giveStamp(page, ana);
  expect(await entriesOf(shop, ana)).toMatchObject([
    { actor: { id: lupita.id } },
    { actor: { id: memo.id } },
  ]);
});

test('wrong PINs open nothing, five of them stop the right one, and a new PIN mends it', async ({
  page,
  shop,
}) => {
  await till.visit(page, '/app/caja');
  await button(page, 'Lupita').click();
  await enterPin(page, '12');
  await expectTexts(page, 'El PIN tiene de 4 a 6 dígitos.');
  await button(page, 'Borrar el PIN').click();

  const statuses: number[] = [];
  for (const pin of [PINS.Memo, '0000', '1111', '2222', '3333', PINS.Lupita]) {
    const answer = page.waitForResponse('**/auth/till/shift');
    await enterPin(page, pin);
    statuses.push((await answer).status());
    await expect(page.getByRole('alert')).toHaveText((await (await answer).json()).detail);
    await expect(field(page, 'PIN')).toHaveValue('');
  }
  expect([statuses[0], statuses[5]]).toEqual([403, 429]);

  await shop.call('PATCH', `/staff/${lupita.id}`, { pin: '9753' });
  await enterPin(page, '9753');
  await expectTexts(page, 'Atiende Lupita');
});

test('offline a name is enough, and on reconnecting the PIN is asked for over the turn', async ({
  page,
  shop,
  server,
  context,
}) => {
  const beto = await shop.enrol('Beto');
  await till.visit(page, '/app/caja', server.loopbackUrl);
  await startShift(page, 'Lupita');
  await installed(page);
  await context.setOffline(true);
  await queueStamp(page, ana.phone);
  await button(page, 'Cambiar de turno').click();
  await expect(page.getByText('Sin conexión entras sin PIN')).toBeVisible();
  await button(page, 'Memo').click();
  await queueStamp(page, ana.phone);
  await page.reload();
  await expect(page.getByRole('banner')).toContainText('Memo, sin PIN');
  await expectTexts(page, '2 sellos por enviar');
  await typePhone(page, beto.phone);

  await context.setOffline(false);
  const question = page.getByRole('dialog', { name: 'Memo, escribe tu PIN' });
  await expect(question).toBeVisible();
  await expect.poll(() => shiftOnServer(page)).toBeNull();
  expect(await entriesOf(shop, ana)).toMatchObject([
    { actor: { id: lupita.id } },
    { actor: { till: true }, data: { pickedMemberId: memo.id } },
  ]);
  await enterPin(question, PINS.Memo);
  await expect(question).toBeHidden();
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
  expect(await entriesOf(shop, beto)).toMatchObject([{ actor: { id: memo.id } }]);
});

test('with Wi-Fi but no internet, an unanswered PIN gives way to picking a name', async ({
  page,
  shop,
  server,
  openFront,
}) => {
  const front = await openFront(server);
  await page.clock.install();
  const pageCode = page.waitForResponse(/TillPage.*\.js/);
  await till.visit(page, '/app/caja', front.plainUrl);
  await (await pageCode).finished();
  await button(page, 'Lupita').click();
  front.drops = /^\/(api|readyz)/;
  await enterPin(page, PINS.Lupita);
  const doubt = page.getByText('Comprobando si se completó el inicio del turno');
  await expect(doubt).toBeVisible();
  await page.clock.runFor(10_000);
  await button(page, 'Memo').click();
  await queueStamp(page, ana.phone);
  await expect(doubt).toBeHidden();

  front.drops = undefined;
  await enterPin(page.getByRole('dialog', { name: 'Memo, escribe tu PIN' }), PINS.Memo);
  await expect.poll(() => shiftOnServer(page)).toBe(memo.id);
  await expect
    .poll(() => entriesOf(shop, ana))
    .toMatchObject([{ data: { pickedMemberId: memo.id } }]);
});

test('a stamp given with no PIN can be undone once the PIN is in', async ({
  page,
  shop,
  context,
}) => {
  await till.visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  await context.setOffline(true);
  await button(page, 'Cambiar de turno').click();
  await button(page, 'Memo').click();
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await context.setOffline(false);
  await expectTexts(page, 'Sello agregado');
  await enterPin(page.getByRole('dialog'), PINS.Memo);
  await button(page, 'Deshacer').click();
  await expectStamps(page, 0);
  expect(await shop.stampsOf(ana)).toBe(0);
});

test("a shift's stamps outlive it, whether or not they had arrived, and count once", async ({
  page,
  shop,
  server,
}) => {
  const beto = await shop.enrol('Beto');
  await till.visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  await cut(page, 'POST /stamps');
  await loseAnswer(page, server, `**/${beto.id}/stamps`);
  for (const { phone } of [ana, beto]) await queueStamp(page, phone);
  await shop.call('DELETE', `/staff/${lupita.id}`);
  await expect(itemsOf(page, 'Personal')).toHaveText(['Memo']);
  await expectTexts(page, '2 sellos por enviar');

  await page.unrouteAll({ behavior: 'wait' });
  await expect(page.getByText('por enviar')).toBeHidden();
  expect(await entriesOf(shop, ana)).toMatchObject([
    { actor: { till: true }, data: { pickedMemberId: lupita.id } },
  ]);
  expect(await entriesOf(shop, beto)).toMatchObject([{ actor: { id: lupita.id } }]);
});

test('a shift that ends in the middle of a turn asks for the PIN and keeps the turn', async ({
  page,
  shop,
}) => {
  await till.visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  await typePhone(page, ana.phone);
  await expectStamps(page, 0);
  await shop.call('PATCH', `/staff/${lupita.id}`, { pin: '9753' });
  await enterPin(page.getByRole('dialog', { name: 'Lupita, escribe tu PIN' }), '9753');
  await button(page, 'Dar sello').click();
  await expectStamps(page, 1);
  expect(await entriesOf(shop, ana)).toMatchObject([{ actor: { id: lupita.id } }]);
});

for (const fate of ['never arrived', 'arrived'] as const) {
  test(`a redemption in doubt that ${fate} is settled after its shift has ended`, async ({
    page,
    shop,
    server,
  }) => {
    await shop.stamp(ana, 20);
    await till.visit(page, '/app/caja');
    await startShift(page, 'Lupita');
    await typePhone(page, ana.phone);
    if (fate === 'arrived') await loseAnswer(page, server, '**/redemptions');
    else await cut(page, 'POST /redemptions');
    await button(page, 'Redimir').click();
    const doubt = page.getByText('Comprobando si se completó el canje de Ana');
    await expect(doubt).toBeVisible();
    await button(page, 'Cambiar de turno').click();
    await startShift(page, 'Memo');
    await expect(doubt).toBeVisible();

    await page.unrouteAll({ behavior: 'wait' });
    await expectTexts(page, '¡Recompensa canjeada para Ana!');
    expect(await shop.stampsOf(ana)).toBe(10);
  });
}

test('a redemption in doubt is still told of after an owner signs in on the till', async ({
  page,
  shop,
}) => {
  await shop.stamp(ana, 20);
  await till.visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  await typePhone(page, ana.phone);
  await cut(page, 'POST /redemptions');
  await button(page, 'Redimir').click();
  await link(page, 'Soy el dueño').click();
  await signIn(page, shop.owner.email);
  await expect(heading(page, 'Clientes')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  await expectTexts(page, 'Listo, se completó el canje de Ana.');
  expect(await shop.stampsOf(ana)).toBe(10);
});

test('a till follows its staff: it serves freely with none, and asks once there is one', async ({
  page,
  shop,
}) => {
  await till.visit(page, '/app/caja');
  await expect(itemsOf(page, 'Personal')).toHaveText(['Lupita', 'Memo']);
  for (const { id } of [lupita, memo]) await shop.call('DELETE', `/staff/${id}`);
  await expectTexts(page, 'Atiende Barra');
  await addStaff(shop, 'Memo');
  await expect(heading(page, '¿Quién atiende?')).toBeVisible();
});

test('a change of shift in one tab is a change in the other', async ({ page, context }) => {
  await till.visit(page, '/app/caja');
  await startShift(page, 'Lupita');
  const other = await context.newPage();
  await other.goto('/app/caja');
  await button(other, 'Cambiar de turno').click();
  await expect(heading(page, '¿Quién atiende?')).toBeVisible();
  await startShift(other, 'Memo');
  await expectTexts(page, 'Atiende Memo');
});
