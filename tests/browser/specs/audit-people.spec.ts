import { Account } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { addBranch } from '../support/pairedTill';
import { expectTexts, field, itemsOf } from '../support/screen';
import { stampAs } from '../support/team';

test('history, the audit log and the staff report tell of branches, tills and PINs', async ({
  page,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  const { id: branchId } = await addBranch(shop, 'Centro');
  const { id: memberId } = await shop.call<{ id: string }>('POST', '/staff', {
    name: 'Toño',
    pin: '4821',
  });
  const { code } = await shop.call<{ code: string }>('POST', '/tills', { name: 'Barra', branchId });
  const till = await Account.open(server, '/auth/till', { code });
  await stampAs(till, shop, ana, { pickedMemberId: memberId });
  const shift = await till.call<Account['session']>('POST', '/auth/till/shift', {
    memberId,
    pin: '4821',
  });
  await stampAs(new Account(server, shift, ''), shop, ana, { quantity: 2 });

  await shop.owner.visit(page, `/app/historial/${ana.id}`);
  await expect(itemsOf(page, 'Movimientos')).toContainText([
    /Recibió 2 sellos.*Toño \(cajero con PIN\).*En la sucursal «Centro»/,
    /Recibió 1 sello.*Barra \(caja\).*En la sucursal «Centro».*Atendió Toño, sin PIN comprobado\./,
  ]);

  await page.goto('/app/auditoria');
  await expectTexts(
    page,
    'Se abrió la sucursal «Centro»',
    'Se agregó a Toño al equipo, con PIN',
    'Se agregó la caja «Barra»',
    'Un dispositivo se vinculó como la caja «Barra»',
  );
  await field(page, 'Quién lo hizo').selectOption({ label: 'Cajero con PIN' });
  await expect(itemsOf(page, 'Eventos')).toHaveText([/Recibió 2 sellos/]);
  await field(page, 'Quién lo hizo').selectOption({ label: 'Caja' });
  await expect(itemsOf(page, 'Eventos').first()).toContainText('Recibió 1 sello');

  await page.goto('/app/metricas');
  await page.getByRole('tab', { name: 'Equipo' }).click();
  await expect(page.getByRole('region', { name: 'Sellos por persona' })).toContainText(
    /Toño 2 sellos en 1 visita.*Barra \(caja, sin PIN comprobado\) 1 sello en 1 visita/,
  );
});
