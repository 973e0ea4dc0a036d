import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import { expectTexts, field, figure, itemsOf, link } from '../support/screen';

test('a business with no activity gets zeros and plain words, not broken charts', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/metricas');
  await expect(figure(page, 'Visitas')).toHaveText('0');
  await expect(page.getByText('Nada en este periodo.')).toHaveCount(6);
  await page.getByRole('tab', { name: 'Equipo' }).click();
  await expectTexts(page, 'Nadie dio sellos en este periodo.', 'Nada que revisar en este periodo.');
});

test('the figures, the stamps per cashier and the flags follow what happened', async ({
  page,
  shop,
}) => {
  await setShopHour(shop, HOURS.open);
  const ana = await shop.enrol('Ana', { stamps: 12 });
  const beto = await shop.enrol('Beto');
  const cashier = await shop.hire('cashier', 'Lupita');
  for (let visit = 0; visit < 6; visit++)
    await cashier.call('POST', `/businesses/${shop.id}/customers/${beto.id}/stamps`, {});
  await shop.call('POST', `/customers/${ana.id}/redemptions`, {});
  await shop.vote(ana, await shop.startSurvey(), 1);

  await shop.owner.visit(page, '/app/metricas');
  const expected = {
    Visitas: '7',
    'Clientes nuevos': '2',
    Recompensas: '1',
    'Sellos sin canjear': '9',
  };
  for (const [label, value] of Object.entries(expected))
    await expect(figure(page, label)).toHaveText(value);
  await expectTexts(page, '¿Qué pan horneamos?', '1 voto (100%)');
  await field(page, 'Periodo').selectOption('7');
  await expect(itemsOf(page, 'Visitas por día')).toHaveCount(7);

  await page.getByRole('tab', { name: 'Equipo' }).click();
  await expectTexts(page, '6 sellos en 6 visitas', '12 sellos de una vez');
  await expect(
    itemsOf(page, 'Fuera de lo común').filter({ hasText: '6 visitas en un día' }),
  ).toContainText(/Beto.*Lupita/);
});

test('the lists offer WhatsApp only for those who accepted promotions', async ({ page, shop }) => {
  await shop.call('POST', '/customers', {
    name: 'Ana',
    phone: '5512345678',
    stamps: 9,
    acceptsPromotions: true,
  });
  await shop.enrol('Beto', { stamps: 8 });
  await shop.enrol('Caro', { stamps: 10 });
  await shop.owner.visit(page, '/app/metricas');
  await page.getByRole('tab', { name: 'A quién buscar' }).click();
  await expect(itemsOf(page, 'Clientes')).toHaveCount(2);
  await expect(link(page, 'WhatsApp')).toHaveAttribute(
    'href',
    /^https:\/\/wa\.me\/525512345678\?text=/,
  );
  await page.getByRole('radio', { name: 'Tienen premio' }).check();
  await expect(itemsOf(page, 'Clientes')).toHaveText([/Caro/]);
  await page.getByRole('radio', { name: 'No han vuelto' }).check();
  await expectTexts(page, 'Hoy no hay nadie en esta lista.');
});
