import type { Customer } from '../../../web/src/shared/api/types';
import { freshEmail } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { button, expectTexts, field, figure, fill, hold, itemsOf, row } from '../support/screen';

const RECEIPT = 'Comprobante anterior (Opcional)';

test('a name belongs to its time', async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  const email = freshEmail();
  for (const name of ['Lupita', 'Rosa']) {
    const cashier = await shop.hire('cashier', name, email);
    await cashier.call('POST', `/businesses/${shop.id}/customers/${id}/stamps`, {});
    if (name === 'Lupita') await shop.call('DELETE', `/members/${cashier.session.user.id}`);
  }
  await shop.owner.visit(page, `/app/historial/${id}`);
  await expect(itemsOf(page, 'Movimientos')).toHaveText([/Rosa \(/, /Lupita \(/, /Estrenó/]);
  await page.goto('/app/auditoria');
  await expect(itemsOf(page, 'Eventos')).toContainText([
    /Recibió 1 sello.*Rosa \(cajero\)/,
    /Rosa se unió al equipo/,
    /Se quitó a Lupita del equipo/,
    /Recibió 1 sello.*Lupita \(cajero\)/,
    /Lupita se unió al equipo/,
  ]);
});

test('the log says the circumstances of each event', async ({ page, shop, admin }) => {
  const ana = await shop.call<Customer>('POST', '/customers', {
    name: 'Ana',
    phone: '5512345678',
    acceptsPromotions: true,
  });
  const path = `/customers/${ana.id}`;
  const givenAt = new Date(Date.now() - 3_600_000).toISOString();
  const { position } = await shop.call<Customer>('POST', `${path}/stamps`, { givenAt });
  await shop.call('POST', `${path}/reversals`, { position });
  await shop.call('PATCH', path, { phone: '8112345678' });
  const duplicate = await shop.enrol('Anita', { stamps: 3 });
  await shop.call('POST', `${path}/merges`, { sourceId: duplicate.id });
  await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, { plan: 'Pro' });

  const lapse = 'Su permiso para promociones se canceló al cambiar su teléfono';
  await shop.owner.visit(page, '/app/auditoria');
  await expect(itemsOf(page, 'Eventos')).toContainText([
    new RegExp(`El plan cambió a Pro.*${admin.email.slice(0, 3)}.*administrador de la plataforma`),
    `La otra tarjeta: ${duplicate.ref.slice(0, 8)}.`,
    `La otra tarjeta: Ana, ${ana.ref.slice(0, 8)}.`,
    lapse,
    new RegExp(`Deshace los sellos del \\d.*#${position}`),
    /Se dio sin conexión el \d/,
  ]);
  await page.goto(`/app/historial/${ana.id}`);
  await expectTexts(page, lapse);
  await expect(page.getByText(/Ya no quiere|−3/)).toBeHidden();
});

test('events of an unknown type or with damaged data are still listed', async ({
  page,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  const unknown = await shop.stamp(ana, 1);
  const damaged = await shop.stamp(ana, 2);
  await shop.stamp(ana, 3);
  await shop.catchUp();
  await server.sql(`
    update events set type = 'FromANewerServer'
      where business_id = '${shop.id}' and position = ${unknown.position};
    update events set type = 'CustomerDetailsChanged', data = '{"fields":7}'
      where business_id = '${shop.id}' and position = ${damaged.position}`);
  await shop.owner.visit(page, '/app/auditoria');
  await expect(itemsOf(page, 'Eventos')).toContainText([
    'Recibió 3 sellos',
    'CustomerDetailsChanged',
    'FromANewerServer',
    'Estrenó su tarjeta',
  ]);
});

for (const [damage, statement] of Object.entries({
  edited: `update events set data = '{"balance":9,"quantity":9,"source":"visit"}'`,
  removed: 'delete from events',
})) {
  test(`a replay past an event that was ${damage} names its position`, async ({
    page,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana');
    const { position } = await shop.stamp(ana, 2);
    await shop.stamp(ana, 1);
    await shop.catchUp();
    await server.sql(`${statement} where business_id = '${shop.id}' and position = ${position}`);
    await shop.owner.visit(page, '/app/auditoria');
    await page.getByRole('tab', { name: 'Reproducir' }).click();
    await expect(page.getByRole('alert')).toContainText(
      new RegExp(`reproducir.*\\b${position}\\b`),
    );
    await expect(figure(page, 'Sellos dados')).toBeHidden();
    await button(page, 'Evento anterior').click();
    await expect(figure(page, 'Sellos dados')).toHaveText('0');
  });
}

test('a difference that verification finds is said in Spanish', async ({ page, shop, server }) => {
  await shop.enrol('Ana', { stamps: 2 });
  await shop.catchUp();
  await server.sql(`update customer_cards set stamps = 9 where business_id = '${shop.id}'`);
  await shop.owner.visit(page, '/app/auditoria');
  await page.getByRole('tab', { name: 'Verificar' }).click();
  await button(page, 'Verificar ahora').click();
  await expectTexts(page, 'Un dato en pantalla no coincide con el historial');
  await expect(page.getByRole('region', { name: 'Resultado' })).not.toContainText(/[{}"]/);
});

test('a verdict belongs to its input, and says whether a receipt was compared', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/auditoria');
  await page.getByRole('tab', { name: 'Verificar' }).click();
  await button(page, 'Verificar ahora').click();
  await expectTexts(page, 'Todo cuadra.', 'No se comparó con ningún comprobante anterior.');
  const receipt = await page.locator('pre').innerText();

  await fill(page, { [RECEIPT]: receipt.slice(0, -1) }, 'Verificar ahora');
  await expect(field(page, RECEIPT)).toHaveAttribute('aria-invalid', 'true');
  await expect(page.getByText('Todo cuadra.')).toBeHidden();
  await fill(page, { [RECEIPT]: receipt }, 'Verificar ahora');
  await expectTexts(page, 'Todo cuadra.', 'También coincide con tu comprobante anterior.');
  await expect(field(page, RECEIPT)).toHaveValue(receipt);
});

test('a replay shows only the figures of the moment and the customer that it names', async ({
  page,
  shop,
}) => {
  await shop.enrol('Beto');
  const ana = await shop.enrol('Ana', { stamps: 4 });
  await shop.stamp(ana, 1);
  await shop.owner.visit(page, '/app/auditoria');
  await page.getByRole('button', { name: /^Ana / }).first().click();
  await expect(itemsOf(page, 'Eventos')).toHaveCount(3);
  await button(itemsOf(page, 'Eventos').nth(1), 'Reproducir hasta aquí').click();
  await expect(page.getByRole('heading', { name: `tras el evento ${ana.position}` })).toBeVisible();
  await expect(row(page, 'Ana').getByRole('cell').nth(1)).toHaveText('4');
  await expect(row(page, 'Beto')).toBeHidden();

  const figures = figure(page, 'Sellos dados');
  await field(page, 'Ir a un momento').pressSequentially('01012020');
  await expectTexts(page, 'Completa la fecha y la hora para ver ese momento.');
  await expect(figures).toBeHidden();

  const release = await hold(page, '/state\\?.*');
  await Promise.all([
    page.waitForRequest(/\/state\?.*at=/),
    fill(page, { 'Ir a un momento': '2020-01-01T12:00' }),
  ]);
  await expect(figures).toBeHidden();
  release();
  await expectTexts(page, 'En ese momento el negocio aún no existía.');
});
