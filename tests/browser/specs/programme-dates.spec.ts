import type { Customer } from '../../../web/src/shared/api/types';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { runDailyWork } from '../support/programme';
import { button, expectStamps, expectTexts, field, itemsOf } from '../support/screen';

test('a lapse and a birthday gift are told as automatic, her card says why it is empty, and the owner undoes the lapse', async ({
  page,
  browser,
  launchAt,
}) => {
  const { server, moveTo } = await launchAt('2026-01-10T18:00:00Z');
  const shop = await Shop.register(server);
  await shop.call('PATCH', '/program', { expiryMonths: 3, birthdayGift: 'Un pastel' });
  const contact = { name: 'Ana', phone: '5512345678', birthday: '04-20' };
  const ana = await shop.stamp(await shop.call<Customer>('POST', '/customers', contact), 4);
  await shop.owner.visit(page, `/app/historial/${ana.id}`);
  await expectTexts(page, 'Sus sellos valen hasta el 10 abr 2026.', 'Cumple años el 20 de abril.');
  const phone = await browser.newPage();
  await phone.goto(server.url + (await shop.keyedPath(ana)));
  await expectStamps(phone, 4);

  await moveTo('2026-04-11T18:00:00Z');
  await runDailyWork(server);
  await expectTexts(page, 'Regalo de cumpleaños, hasta el 30 abr');
  const lapse = itemsOf(page, 'Movimientos').filter({ hasText: 'Vencieron 4 sellos' });
  await expect(lapse).toContainText('Automático');
  await expectStamps(page, 0);
  const explanation = phone.getByText('Vencieron 4 sellos por no usar tu tarjeta.');
  await expect(explanation).toBeVisible();
  await button(lapse, 'Deshacer').click();
  await button(page, 'Sí, deshacer').click();
  await expectTexts(page, 'Se deshizo un vencimiento y recuperó 4 sellos');
  await expect(page.getByText('Deshace el vencimiento del')).toBeVisible();
  await expectStamps(page, 4);
  await expectStamps(phone, 4);
  await expect(explanation).toBeHidden();
  await phone.close();

  await page.goto(`${server.url}/app/auditoria`);
  await field(page, 'Quién lo hizo').selectOption('Automático');
  await expect(itemsOf(page, 'Eventos')).toHaveText([/Automático/, /Automático/]);
});
