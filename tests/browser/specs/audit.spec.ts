import { readFile } from 'node:fs/promises';
import { expect, test } from '../support/fixtures';
import {
  button,
  downloaded,
  expectTexts,
  field,
  figure,
  fill,
  itemsOf,
  link,
  row,
} from '../support/screen';

test('the log filters by type, actor, customer and date, and shows the raw event', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana', { stamps: 4 });
  const beto = await shop.enrol('Beto');
  const cashier = await shop.hire('cashier', 'Lupita');
  await cashier.call('POST', `/businesses/${shop.id}/customers/${beto.id}/stamps`, { quantity: 2 });
  await shop.owner.visit(page, '/app/auditoria');
  const events = itemsOf(page, 'Eventos');
  await expect(events.last()).toContainText('Se registró el negocio con el plan Gratis');

  await field(page, 'Tipo').selectOption('Sellos dados');
  await expect(events).toHaveText([/Beto.*Recibió 2 sellos/, /Ana.*Recibió 4 sellos/]);
  await field(page, 'Quién lo hizo').selectOption('Lupita');
  await expect(events).toHaveCount(1);
  await button(events, 'Ver evento').click();
  expect(JSON.parse(await events.locator('pre').innerText())).toMatchObject({
    type: 'StampsAdded',
    data: { quantity: 2 },
  });

  await button(page, 'Quitar filtros').click();
  await page.getByRole('button', { name: /^Ana / }).first().click();
  await expect(events).toHaveText([/Recibió 4 sellos/, /Estrenó su tarjeta/]);
  await fill(page, { Hasta: '2020-01-01' });
  await expectTexts(page, 'Ningún evento coincide con estos filtros.');
});

test('the replay shows the business as it was at a position or a moment', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 9 });
  await shop.stamp(ana, 1);
  await shop.call('POST', `/customers/${ana.id}/redemptions`, {});
  await shop.call('PATCH', '/card', { reward: 'Un pastel' });
  await shop.vote(ana, await shop.startSurvey(), 1);
  await shop.owner.visit(page, '/app/auditoria');
  await button(
    itemsOf(page, 'Eventos').filter({ hasText: 'Recibió 9 sellos' }),
    'Reproducir hasta aquí',
  ).click();

  const outstanding = figure(page, 'Sellos sin canjear');
  await expect(outstanding).toHaveText('9');
  await expectTexts(page.getByRole('article'), 'Tu Recompensa');
  await button(page, 'Evento siguiente').click();
  await expect(outstanding).toHaveText('10');
  await page.getByRole('slider').press('End');
  await expect(row(page, 'Ana').getByRole('cell')).toHaveText([/Ana/, '1', '11', '1']);
  await expectTexts(page, 'Un pastel', 'Plan Gratis', '1 voto (100%)');

  await fill(page, { 'Ir a un momento': '2020-01-01T12:00' });
  await expectTexts(page, 'En ese momento el negocio aún no existía.');
});

test('verification gives a receipt, accepts it later and refuses another', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/auditoria');
  await page.getByRole('tab', { name: 'Verificar' }).click();
  await button(page, 'Verificar ahora').click();
  await expectTexts(page, 'Todo cuadra.');
  const receipt = await page.locator('pre').innerText();

  await shop.stamp(ana, 1);
  await fill(page, { 'Comprobante anterior (Opcional)': receipt }, 'Verificar ahora');
  await expect(page.locator('pre')).toContainText(`${Number.parseInt(receipt, 10) + 1}:`);
  await fill(page, { 'Comprobante anterior (Opcional)': `1:${'0'.repeat(64)}` }, 'Verificar ahora');
  await expectTexts(
    page,
    'El historial no pasó la verificación.',
    'El historial no coincide con tu comprobante',
  );
});

for (const role of ['auditor', 'admin'] as const) {
  test(`an ${role} reads and exports the log, with short ids for customers`, async ({
    page,
    shop,
    admin,
  }) => {
    const { ref, phone } = await shop.enrol('María Gómez', { stamps: 3 });
    if (role === 'admin') await admin.visit(page, `/admin/auditoria/${shop.id}`);
    else await (await shop.hire(role, 'Conta')).visit(page, '/app');
    await expect(button(page, `Cliente ${ref.slice(0, 8)}`)).toHaveCount(2);
    await page.getByRole('tab', { name: 'Reproducir' }).click();
    await expect(row(page, ref.slice(0, 8))).toBeVisible();
    expect(await page.content()).not.toContain('María');

    const log = await readFile(await downloaded(page, link(page, 'Exportar')), 'utf8');
    expect(log).toContain('"StampsAdded"');
    expect(log).not.toMatch(new RegExp(`María|${phone}`));
  });
}
