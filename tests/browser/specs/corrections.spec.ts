import { expect, test } from '../support/fixtures';
import { button, expectStamps, expectTexts, fill, itemsOf, link } from '../support/screen';

test('a stamp is undone from its confirmation', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 4 });
  await shop.owner.visit(page, '/app/dashboard');
  await button(page, 'Sello').click();
  await button(page, 'Deshacer').click();
  await expectTexts(page, 'Listo, se deshizo. Ana tiene 4.', '4 de 10');
  expect(await shop.stampsOf(ana)).toBe(4);
});

test('history undoes once, with a reason, and spent stamps only after their redemption', async ({
  page,
  shop,
}) => {
  const { id } = await shop.enrol('Ana', { stamps: 10 });
  await shop.call('POST', `/customers/${id}/redemptions`, {});
  await shop.owner.visit(page, `/app/historial/${id}`);
  const movements = itemsOf(page, 'Movimientos');
  const undo = async (movement: string, reason = ''): Promise<void> => {
    await button(movements.filter({ hasText: movement }), 'Deshacer').click();
    await fill(page, { 'Motivo (Opcional)': reason }, 'Sí, deshacer');
  };

  await undo('Recibió 10 sellos');
  await expect(page.getByRole('alert')).toContainText(/No se pudo deshacer.*canje/);
  await undo('Canjeó');
  await expectStamps(page, 10);
  await undo('Recibió 10 sellos', 'Eran de Beto');
  await expect(movements).toHaveText([
    /10 sellos menos.*Motivo: Eran de Beto.*Saldo: 0/,
    /recuperó 10 sellos.*Saldo: 10/,
    /Canjeó.*Deshecho/,
    /Recibió.*Deshecho/,
    /Estrenó/,
  ]);
  await expect(button(movements, 'Deshacer')).toHaveCount(0);
});

test("a cashier is offered to undo their own entry and nobody else's", async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana', { stamps: 2 });
  const cashier = await shop.hire('cashier', 'Lupita');
  await cashier.call('POST', `/businesses/${shop.id}/customers/${id}/stamps`, {});
  await cashier.visit(page, `/app/historial/${id}`);
  await expect(itemsOf(page, 'Movimientos').filter({ hasText: 'Deshacer' })).toHaveText([/Lupita/]);
});

test('cards of 7 and 5 merge into 12, with both histories, and both links lead to it', async ({
  page,
  shop,
}) => {
  const kept = await shop.enrol('María Gómez', { stamps: 7 });
  const duplicate = await shop.enrol('Maria Gomes', { stamps: 5 });
  await shop.owner.visit(page, `/app/editar-cliente/${kept.id}`);
  await link(page, 'Unir con otra tarjeta').click();
  await link(page, 'Elegir').click();
  await expect(page.getByText('12 sellos y 0 canjes')).toBeVisible();
  await button(page, 'Unir tarjetas').click();
  await expectTexts(
    page,
    'Recibió 7 sellos',
    'Recibió 5 sellos',
    'Se le unió otra tarjeta, con 5 sellos',
  );
  await expect(itemsOf(page, 'Movimientos')).toHaveText([
    /Se le unió otra tarjeta.*\+5 Saldo: 12/,
    /Recibió 5 sellos.*\+5 En la otra: 5/,
    /Estrenó.*En la otra: 0/,
    /Recibió 7 sellos.*\+7 Saldo: 7/,
    /Estrenó.*Saldo: 0/,
  ]);
  await link(page, 'Dashboard').click();
  await expectTexts(page, '1 de 100 clientes', '12 sellos');

  for (const { id } of [kept, duplicate]) {
    await page.goto('/pricing');
    await page.goto(`/view/${shop.slug}#c=${id}`);
    await expectTexts(page, 'María G.', 'Y ya llevas 2 sellos para la siguiente.');
  }
});

test('editing a phone to one that is taken offers the merge, either way round', async ({
  page,
  shop,
}) => {
  const old = await shop.enrol('Ana Vieja', { stamps: 1 });
  const holder = await shop.enrol('Ana Nueva');
  await shop.owner.visit(page, `/app/editar-cliente/${old.id}`);
  await fill(page, { 'Número de Teléfono': holder.phone }, 'Guardar Cambios');
  await link(page, 'Unir sus tarjetas').click();
  const cards = itemsOf(page, 'Las dos tarjetas');
  await expect(cards).toHaveText([/Ana Nueva.*se quedan/, /Ana Vieja.*se borran/]);
  await link(page, 'Al revés').click();
  await expect(cards).toHaveText([/Ana Vieja.*se quedan/, /Ana Nueva.*se borran/]);
});
