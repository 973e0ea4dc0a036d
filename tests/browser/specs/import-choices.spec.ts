import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '../support/fixtures';
import {
  button,
  chooseFile,
  downloaded,
  expectTexts,
  field,
  itemsOf,
  link,
  loseAnswer,
  PHONE,
} from '../support/screen';

const SHEET = 'Nombre,Celular,Sellos\nAna Luz,5500000001,7\nEva Ríos,5500000002,2\n';

test('a column of numbers is asked about, and what is left out is named', async ({
  page,
  shop,
}) => {
  const file = 'Nombre,Celular,Saldo,Correo,Notas\nAna Luz,5500000001,7,ana@,vecina\n';
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, file);
  await expect(page.getByText('¿La columna «Saldo» trae los sellos')).toBeVisible();
  await expect(button(page, 'Importar')).toBeDisabled();
  await button(page, 'No son sellos').click();
  await expect(button(page, 'Importar')).toBeEnabled();

  await button(page, 'Elegir otro archivo').click();
  await chooseFile(page, file);
  await button(page, 'Sí, son sus sellos').click();
  await expect(itemsOf(page, 'Muestra')).toHaveText([/Ana Luz.*7 sellos/]);
  await button(page, 'Importar').click();
  await expectTexts(page, '1 cliente importado.');
  await expect(itemsOf(page, 'Avisos')).toHaveText([/«Notas» no se importa/, /Fila 2.*«ana@»/]);
});

test('rejected rows, once mended, are read as their columns were mapped', async ({
  page,
  shop,
}) => {
  const late = 'Ana,5500000001,0,1\n'.repeat(25);
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, `Quién,Celular,Sellos,Lleva,\n${late}Eva,55000,99,4,al final\n`);
  await field(page, 'Quién').selectOption('Nombre completo');
  await field(page, 'Sellos').selectOption('No importar');
  await field(page, 'Lleva').selectOption('Sellos que ya tiene');
  await expect(itemsOf(page, 'Muestra')).toHaveText([/Ana.*1 sello/]);
  const rejected = await readFile(await downloaded(page, button(page, 'Descargar filas')), 'utf8');
  expect(rejected).toContain('al final');

  await button(page, 'Elegir otro archivo').click();
  await chooseFile(page, rejected.replace('Eva,55000,', 'Eva,5500000002,'));
  await expect(itemsOf(page, 'Muestra')).toHaveText([/Ana.*1 sello/, /Eva.*4 sellos/]);
});

test('a choice of columns holds, and its error stands beside it', async ({ page, shop }) => {
  await page.setViewportSize(PHONE);
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, 'Nombre,Celular,Sellos,Visitas\nAna,5500000001,7,30\n');
  await field(page, 'Visitas').selectOption('Sellos que ya tiene');
  await expect(field(page, 'Visitas')).toHaveAccessibleDescription(
    'Elige una sola columna para los sellos.',
  );
  await expect(field(page, 'Visitas')).toHaveValue('stamps');
  await expect(button(page, 'Importar')).toBeDisabled();

  const headings = ['Visitas', 'Sellos', 'Celular', 'Nombre'];
  for (const heading of headings) await field(page, heading).selectOption('No importar');
  await expectTexts(page, 'Indica arriba qué columna tiene el nombre y el teléfono.');
  for (const heading of headings) await expect(field(page, heading)).toHaveValue('');
});

test('a file that is saved again imports as it was previewed', async ({ page, shop }, testInfo) => {
  const path = testInfo.outputPath('clientes.csv');
  await writeFile(path, SHEET);
  await shop.owner.visit(page, '/app/importar');
  await page.locator('input[type=file]').setInputFiles(path);
  await expect(itemsOf(page, 'Muestra')).toHaveCount(2);
  await writeFile(path, `${SHEET}Luz,5500000003,1\n`);
  await button(page, 'Importar').click();
  await expectTexts(page, '2 clientes importados.');
});

test('the same sheet again lists who would come back, and an own export adds nothing', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, SHEET);
  await button(page, 'Importar').click();
  await expectTexts(page, '2 clientes importados.');
  const exported = await readFile(await downloaded(page, link(page, 'CSV')));
  await button(page, 'Importar otro archivo').click();
  await chooseFile(page, exported);
  await expect(page.getByText('Este archivo se exportó de Lealtad.')).toBeVisible();
  await expect(page.getByRole('checkbox')).toHaveCount(0);

  const { items } = await shop.call<{ items: { id: string }[] }>('GET', '/customers?q=ana');
  await shop.call('DELETE', `/customers/${items[0]?.id}`);
  await button(page, 'Elegir otro archivo').click();
  await chooseFile(page, SHEET);
  await expect(page.getByText('hubo clientes eliminados, fusionados o con otro')).toBeVisible();
  await expect(itemsOf(page, 'Muestra')).toHaveText([/Ana Luz.*7 sellos/]);
  await expectTexts(page, '1 cliente ya tenía tarjeta');
  await expect(itemsOf(page, 'Filas rechazadas')).toHaveCount(0);
  await expect(button(page, 'Importar')).toBeDisabled();
  await page.getByRole('checkbox', { name: 'Ya revisé la lista' }).check();
  await expect(button(page, 'Importar')).toBeEnabled();
});

test('an import whose answer is lost is found out after a reload', async ({
  page,
  shop,
  server,
}) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, SHEET);
  await expect(itemsOf(page, 'Muestra')).toHaveCount(2);
  await loseAnswer(page, server, /imports\?.*dryRun=false/);
  await button(page, 'Importar').click();
  await expect(page.getByText('Comprobando si se completó la importación')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Listo, se completó la importación')).toBeVisible();
  // A repeat that is still being passed on would fail the test as it ends.
  await page.unrouteAll({ behavior: 'wait' });
});

test('a preview left open brings back nobody who was erased meanwhile', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(page, 'Nombre,Teléfono\nAna,3312345678\n');
  await button(page, 'Importar').click();
  await button(page, 'Importar otro archivo').click();
  await chooseFile(page, 'Nombre,Teléfono\nAna,3312345678\nLeo,3312345679\n');
  await expect(itemsOf(page, 'Muestra')).toHaveCount(1);
  const { items } = await shop.call<{ items: { id: string }[] }>('GET', '/customers');
  await shop.call('DELETE', `/customers/${items[0]?.id}`);

  await button(page, 'Importar').click();
  await expect(page.getByText('Tus clientes cambiaron desde la vista previa.')).toBeVisible();
  await expect(button(page, 'Importar')).toBeDisabled();
  expect(await shop.call('GET', '/customers')).toMatchObject({ items: [] });
});

test('a preview that never answers can be given up', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/importar');
  await page.route(/imports\?/, () => {});
  await chooseFile(page, SHEET);
  await button(page, 'Cancelar').click();
  await expect(page.getByText('Elegir archivo', { exact: true })).toBeVisible();
});

test('birthdays, redemptions and enrolment dates are guessed, and can be set or left out', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/importar');
  await chooseFile(
    page,
    'Nombre,Celular,Cumpleaños,A,B\nAna,5500000001,15 de marzo,2,2024-05-20\nEva,55,1 de mayo,1,2024-06-20\n',
  );
  await expect(field(page, 'Cumpleaños')).toHaveValue('birthday');
  await field(page, 'A').selectOption('Recompensas canjeadas');
  await field(page, 'B').selectOption('Fecha de registro');
  const sample = itemsOf(page, 'Muestra');
  await expect(sample).toHaveText([
    /2 canjes · cumple el 15 de marzo · cliente desde el 20 may 2024/,
  ]);
  await field(page, 'Cumpleaños').selectOption('No importar');
  await expect(sample).toHaveText([/2 canjes · cliente desde/]);
  await button(page, 'Importar').click();
  await expectTexts(page, '1 cliente importado.');
  expect(await shop.call('GET', '/customers')).toMatchObject({
    items: [{ birthday: null, rewardsRedeemed: 2, enrollmentDate: '2024-05-20' }],
  });

  const rejected = await readFile(await downloaded(page, button(page, 'Descargar filas')), 'utf8');
  await button(page, 'Importar otro archivo').click();
  await chooseFile(page, rejected.replace(',55,', ',5500000002,'));
  await expect(sample).toHaveText([/Eva.*1 canje · cliente desde el 20 jun 2024/]);
});
