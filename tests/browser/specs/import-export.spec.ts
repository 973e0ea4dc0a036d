import { readFile } from 'node:fs/promises';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  chooseFile,
  downloaded,
  expectTexts,
  field,
  fill,
  hold,
  itemsOf,
  link,
  row,
  whileOffline,
} from '../support/screen';

const NOTEBOOK =
  'Nombre,Celular,Sellos\nIñaki Peña,81 1234 5678,7\n=1+1,123,2\nMaría Gómez,5512345678,3\n';

test('a preview writes nothing; the import brings balances and hands back the rejected rows', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'importar tu lista').click();
  await chooseFile(page, NOTEBOOK);
  await expect(itemsOf(page, 'Muestra')).toHaveText([
    /Iñaki Peña.*7 sellos/,
    /María Gómez.*3 sellos/,
  ]);
  await expect(itemsOf(page, 'Filas rechazadas')).toHaveText([/Fila 3: .*=1\+1/]);
  expect(await shop.call('GET', '')).toMatchObject({ customerCount: 0 });

  const release = await hold(page, '/imports\\?.*dryRun=false.*');
  await button(page, 'Importar').click();
  await expectTexts(page, 'Importando...', '0 de 2');
  release();
  await expectTexts(page, '2 clientes importados.');
  await expect(link(page, 'Excel')).toBeVisible();
  const rejected = await readFile(await downloaded(page, button(page, 'Descargar filas')), 'utf8');
  expect(rejected).toMatch(/^\uFEFFNombre,Celular,Sellos,Fila,Motivo\r\n"'=1\+1",123,2,3,/);
  await link(page, 'Ver mis clientes').click();
  await expect(row(page, 'Iñaki Peña')).toContainText('7 de 10');
});

test('columns that are not recognised are mapped by hand', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, 'Marchante,Dónde le hablo\nAna Luz,5512345678\n');
  await expect(button(page, 'Importar')).toBeDisabled();
  const columns = page.getByRole('combobox');
  await columns.nth(0).selectOption('Nombre completo');
  await columns.nth(1).selectOption('Teléfono');
  await expect(itemsOf(page, 'Muestra')).toHaveText([/Ana Luz.*55 1234 5678/]);
  await button(page, 'Importar').click();
  await expectTexts(page, '1 cliente importado.');
});

test('a customer from before the import gets their balance only if the owner says so', async ({
  page,
  shop,
}) => {
  const maria = await shop.enrol('María', { stamps: 1, phone: '5512345678' });
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, NOTEBOOK);
  await expect(itemsOf(page, 'Filas rechazadas')).toHaveCount(1);
  await expect(itemsOf(page, 'Saldos distintos')).toHaveText([
    /María.*Tiene 1 sello; el archivo dice 3/,
  ]);
  await page.getByRole('checkbox', { name: '1 cliente que ya tenía' }).check();
  await expect(itemsOf(page, 'Sellos que se suman')).toHaveText([/María.*Tiene 1 sello; tendrá 4/]);
  await button(page, 'Importar').click();
  await expectTexts(page, 'Sumamos sus sellos a 1 cliente de antes.');
  expect(await shop.stampsOf(maria)).toBe(4);
});

test('rows past the plan are announced first, and an interrupted import can be sent again', async ({
  page,
  shop,
}) => {
  const rows = Array.from(
    { length: 160 },
    (_, index) => `Cliente ${index},${3_300_000_000 + index}`,
  );
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, ['Nombre,Teléfono', ...rows].join('\n'));
  await expect(page.getByText('60 clientes no caben en tu plan.')).toBeVisible();
  await button(page, 'Ver más').click();
  await expect(itemsOf(page, 'Filas rechazadas')).toHaveCount(60);

  await whileOffline(page, async () => {
    await button(page, 'Importar').click();
    await expect(page.getByRole('alert')).toContainText('La importación no terminó.');
  });
  await button(page, 'Importar').click();
  await expectTexts(page, '100 clientes importados.');
});

test('a file that cannot be read says how to save it', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff, 0xfe, 0x81, 0]));
  await expect(page.getByRole('alert')).toContainText(/No se pudo leer el archivo.*CSV UTF-8/);
});

for (const format of ['Excel', 'CSV']) {
  test(`the ${format} export imports into another business`, async ({ page, shop, server }) => {
    await shop.enrol('Iñaki Peña', { stamps: 7 });
    await shop.owner.visit(page, '/app/dashboard');
    await link(page, 'Importar o exportar').click();
    const file = await readFile(await downloaded(page, link(page, format)));

    await (await Shop.register(server)).owner.visit(page, '/app/importar');
    await chooseFile(page, file);
    await expect(itemsOf(page, 'Muestra')).toHaveText([/Iñaki Peña.*7 sellos/]);
  });
}

test('a paper notebook is copied one customer after another, with their stamps', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/nuevo-cliente');
  await fill(
    page,
    { 'Nombre Completo': 'Ana', 'Número de Teléfono': '5512345678', 'Sellos que ya tiene': '-2' },
    'Guardar y agregar otro',
  );
  await expectTexts(page, 'Escribe un número entero de 0 a 10000.');
  await fill(page, { 'Sellos que ya tiene': '6' }, 'Guardar y agregar otro');
  await expect(field(page, 'Nombre Completo')).toBeEmpty();
  await expect(field(page, 'Nombre Completo')).toBeFocused();
  await fill(page, { 'Nombre Completo': 'Beto', 'Número de Teléfono': '3312345678' });
  await page.keyboard.press('Enter');
  await expect(row(page, 'Beto')).toContainText('0 de 10');
  await link(page, 'Historial de Ana').click();
  await expectTexts(page, 'Trajo 6 sellos de antes');
});
