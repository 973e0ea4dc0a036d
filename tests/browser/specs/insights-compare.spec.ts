import type { Locator, Page } from '@playwright/test';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { addBranch } from '../support/pairedTill';
import { button, expectTexts, field, fill, heading, itemsOf } from '../support/screen';
import { stampAs } from '../support/team';

function headline(page: Page, label: string): Locator {
  return page.locator(`dt:text-is("${label}")`).first().locator('~ dd');
}

test('periods, branches, best customers, returns by month and a favourite', async ({
  page,
  launchAt,
}) => {
  const { server, moveTo } = await launchAt('2026-02-27T18:00:00Z');
  const on = (day: string): Promise<void> => moveTo(`2026-${day}T18:00:00Z`);
  const shop = await Shop.register(server);
  const centro = { branchId: (await addBranch(shop, 'Centro')).id };
  const norte = { branchId: (await addBranch(shop, 'Norte')).id };
  await addBranch(shop, 'Sur');
  const memo = await shop.hire('cashier', 'Memo');
  const beto = await stampAs(shop.owner, shop, await shop.enrol('Beto'), norte);
  await stampAs(shop.owner, shop, await shop.enrol('Caro'), { ...norte, quantity: 8 });
  await on('03-02');
  const ana = await shop.enrol('Ana');
  // Memo serves Ana and nobody else, while the owner serves Beto at the same counter.
  for (const day of ['02', '03', '04', '05', '06']) {
    await on(`03-${day}`);
    await stampAs(memo, shop, ana, centro);
    if (day < '04') await stampAs(shop.owner, shop, beto, centro);
  }
  await page.clock.setFixedTime('2026-03-06T18:00:00Z');

  await test.step('each figure has the period before beside it', async () => {
    await shop.owner.visit(page, '/app/metricas');
    await field(page, 'Periodo').selectOption('7');
    await expect(headline(page, 'Visitas')).toHaveText(['7', 'Antes: 2 (+250%)']);
    await expect(headline(page, 'Clientes nuevos')).toHaveText(['1', 'Antes: 2 (−50%)']);
    await expect(page.getByText('«Antes» es del 21 feb al 27 feb.')).toBeVisible();
    await expect(page.getByRole('article')).toHaveText([
      /^CentroVisitas7Antes: 0Sellos7/,
      /^NorteVisitas0Antes: 2 \(−100%\)Sellos0Antes: 9/,
      /^SurVisitas0/,
    ]);
    await expect(itemsOf(page, 'Tus mejores clientes')).toHaveText([/^Ana 5 visitas/, /^Beto 2 v/]);
    await expect(page.getByRole('region', { name: '¿Vuelven tus clientes nuevos?' })).toContainText(
      'feb 2026 2 nuevos, volvió 1 (50%)mar 2026 1 nuevo, volvió 1 (100%)',
    );
  });

  await test.step('dates can be chosen, and wrong ones show no figures', async () => {
    await field(page, 'Periodo').selectOption({ label: 'Elegir fechas' });
    await expect(field(page, 'Desde')).toHaveValue('2026-02-28');
    await fill(page, { Hasta: '2026-03-07' });
    await expectTexts(page, 'No puede ser después de hoy.');
    await expect(heading(page, 'Visitas').first()).toBeHidden();
    await fill(page, { Desde: '2026-03-04', Hasta: '2026-03-05' });
    await expect(headline(page, 'Visitas')).toHaveText(['2', 'Antes: 4 (−50%)']);
    await fill(page, { Hasta: '2026-03-04' });
    await expect(page.getByText(/Del 4 mar, con .* es del 3 mar\./)).toBeVisible();
  });

  await test.step('the figures, the lists and the staff report follow the branch', async () => {
    await field(page, 'Periodo').selectOption('30');
    await field(page, 'Sucursal').selectOption({ label: 'Norte' });
    await expect(headline(page, 'Visitas')).toHaveText(['2', 'Antes: 0']);
    await expect(heading(page, 'Tus sucursales')).toBeHidden();
    await page.getByRole('tab', { name: 'A quién buscar' }).click();
    await expect(itemsOf(page, 'Clientes')).toHaveText([/Caro/]);
    await field(page, 'Sucursal').selectOption({ label: 'Centro' });
    await expectTexts(page, 'Hoy no hay nadie en esta lista.');
    await page.getByRole('tab', { name: 'Equipo' }).click();
    await expectTexts(page, '5 sellos en 5 visitas', 'A Ana casi siempre le atiende Memo');
    await field(page, 'Sucursal').selectOption({ label: 'Norte' });
    await expectTexts(page, '9 sellos en 2 visitas', 'Nada que revisar en este periodo.');
  });

  await test.step('a favourite that was seen stays quiet as its days add up', async () => {
    await page.goto(`${server.url}/app/dashboard`);
    await button(page, '1 por revisar').click();
    await expect(itemsOf(page, 'Fuera de lo común')).toHaveText([/100% de sus sellos.*5 días/]);
    await button(page, 'Marcar como visto').click();
    await on('03-07');
    await stampAs(memo, shop, ana, { ...centro, quantity: 2 });
    await expectTexts(page, '7 de 10');
    await page.reload();
    await expect(page.getByRole('region', { name: 'Hoy' })).toHaveText(
      'Hoy 1 visita 0 nuevos 0 canjes',
    );
  });
});
