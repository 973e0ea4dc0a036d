import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import {
  catchChats,
  contactRow,
  enrolWilling,
  mark,
  reportOf,
  startPromotion,
} from '../support/promotions';
import { button, comeBackTo, deafen, expectTexts, hold, itemsOf, link } from '../support/screen';

test.beforeEach(({ shop }) => setShopHour(shop, HOURS.open));

test('a screen that missed a change opens no chat that the server does not allow', async ({
  page,
  shop,
}) => {
  const chats = await catchChats(page);
  const ana = await enrolWilling(shop, 'Ana');
  const beto = await enrolWilling(shop, 'Beto');
  const caro = await enrolWilling(shop, 'Caro');
  await enrolWilling(shop, 'Dora');
  const promotion = await startPromotion(shop);
  await deafen(page);
  await shop.owner.visit(page, `/app/mensajes/${promotion.id}`);
  const names = itemsOf(page, 'Por escribir').locator('strong');
  await expect(names).toHaveCount(4);
  const order = await names.allTextContents();

  // The read that follows the first refusal would tell the screen of the second change.
  const release = await hold(page, '/contacts[?].*');
  await mark(shop, promotion, ana);
  await button(page, 'Escribir a Ana').click();
  await expect(contactRow(page, 'Ana')).toContainText('Ya se había marcado en otro dispositivo.');

  await shop.call('DELETE', `/customers/${beto.id}/consent`);
  await button(page, 'Escribir a Beto').click();
  await expectTexts(page, 'No se pudo abrir WhatsApp con Beto.');
  release();
  await expect(contactRow(page, 'Beto')).toContainText('Ya no quiere recibir promociones.');

  await mark(shop, await startPromotion(shop, { message: 'Otra' }), caro);
  await setShopHour(shop, HOURS.closed);
  await comeBackTo(page);
  await expect(contactRow(page, 'Caro')).toContainText('Recibió otra promoción');
  await expect(contactRow(page, 'Dora')).toContainText('Podrás escribirle de 9:00 a 20:00.');
  await expect(page.getByRole('button', { name: 'Escribir a', disabled: true })).toHaveCount(4);
  await expect(names).toHaveText(order);
  expect(chats).toEqual([]);
});

test('a blocked window leaves a link, and a mark can be taken off and made again', async ({
  page,
  shop,
}) => {
  const chats = await catchChats(page);
  const ana = await enrolWilling(shop, 'Ana');
  const beto = await enrolWilling(shop, 'Beto');
  const promotion = await startPromotion(shop, { gift: 'Un pan' });
  // Playwright turns Chromium's blocker off, so this answers as a blocker does.
  await page.addInitScript(() => {
    window.open = () => null;
  });
  await shop.owner.visit(page, `/app/mensajes/${promotion.id}`);
  await button(page, 'Escribir a Ana').click();
  await expectTexts(page, 'Falta un paso: toca «Abrir WhatsApp» para escribirle a Ana.');
  await link(page, 'Abrir WhatsApp con Ana').click();
  await expect.poll(() => chats.map(({ pathname }) => pathname)).toEqual([`/52${ana.phone}`]);
  expect(chats[0]?.searchParams.get('text')).toContain('Hola, Ana: hoy hay 2×1. Tu regalo: Un pan');

  await button(page, 'Desmarcar a Ana').click();
  await button(page, 'Escribir a Ana').click();
  await expect(contactRow(page, 'Ana')).toContainText('Se marcó el');
  await mark(shop, promotion, beto);
  await expect(contactRow(page, 'Beto')).toContainText('Salió de esta lista.');
  await expect(button(page, 'Escribir a Beto')).toBeDisabled();
  expect((await reportOf(shop, promotion)).results).toMatchObject({ reached: 2, giftsGiven: 2 });

  await page.getByRole('tab', { name: 'Marcados' }).click();
  await expect(itemsOf(page, 'Marcados')).toHaveCount(2);
  await button(page, 'Desmarcar a Beto').click();
  await expect(contactRow(page, 'Beto', 'Marcados')).toContainText('Volvió a la lista');
  await page.getByRole('tab', { name: 'Por escribir' }).click();
  await expect(itemsOf(page, 'Por escribir')).toHaveText([/Beto/]);
});
