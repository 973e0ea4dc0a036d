import type { Page } from '@playwright/test';
import type { Customer } from '../../../web/src/shared/api/types';
import type { Account } from '../support/accounts';
import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import { button, expectStamps, expectTexts, fill, row, whileOffline } from '../support/screen';
import { heldStamps, hireWithLimit, stampAs } from '../support/team';
import { openTill, queueStamp, typePhone } from '../support/till';

const WAITS = 'Espera la aprobación del dueño';

let ana: Customer;
let lupita: Account;

test.beforeEach(async ({ shop }) => {
  await setShopHour(shop, HOURS.open);
  ana = await shop.enrol('Ana');
  lupita = await hireWithLimit(shop);
  await stampAs(lupita, shop, ana);
});

async function stampPastLimit(page: Page): Promise<void> {
  await openTill(page, lupita);
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, WAITS);
}

test('a held stamp says that it waits, adds nothing, and can be undone', async ({ page, shop }) => {
  await stampPastLimit(page);
  await expect(page.getByText('agregado')).toBeHidden();
  await expectStamps(page, 1);
  expect(await heldStamps(shop)).toHaveLength(1);
  await button(page, 'Deshacer').click();
  await expect(button(page, 'Dar sello')).toBeVisible();
  expect(await heldStamps(shop)).toEqual([]);
});

const DECISIONS = [
  { method: 'POST', ending: '/approval', body: {}, news: 'Ya se aprobó', stamps: 2 },
  { method: 'DELETE', ending: '', body: undefined, news: 'No se aprobó', stamps: 1 },
];

for (const { method, ending, body, news, stamps } of DECISIONS) {
  test(`the receipt of a held stamp turns into "${news}"`, async ({ page, shop }) => {
    await stampPastLimit(page);
    const [hold] = await heldStamps(shop);
    await shop.call(method, `/held-stamps/${hold?.id}${ending}`, body);
    await expectTexts(page, news);
    await expectStamps(page, stamps);
    await expect(button(page, 'Deshacer')).toBeHidden();
  });
}

test('a queued stamp that turns out held is not counted as sent', async ({ page, shop }) => {
  const beto = await shop.enrol('Beto');
  await openTill(page, lupita);
  await whileOffline(page, async () => {
    for (const { phone } of [ana, beto]) await queueStamp(page, phone);
  });
  await expectTexts(
    page,
    '1 visita pendiente quedó en espera de la aprobación del dueño: Ana.',
    '1 sello pendiente enviado.',
  );
  expect(await heldStamps(shop)).toMatchObject([{ customerId: ana.id }]);
  await button(page, 'Entendido').click();
  await expect(page.getByText('en espera')).toBeHidden();
});

test('on the dashboard a held visit says so, and its notice undoes it', async ({ page, shop }) => {
  await lupita.visit(page, '/app/dashboard');
  await button(row(page, 'Ana'), 'Varios').click();
  await fill(page, { 'Cantidad de sellos': '5' }, 'Dar 5 sellos');
  await expectTexts(page, 'La visita de Ana espera la aprobación del dueño. Sigue con 1 sello.');
  await button(page, 'Deshacer').click();
  await expectTexts(page, 'Listo, se deshizo. Ana tiene 1.');
  expect(await heldStamps(shop)).toEqual([]);
});
