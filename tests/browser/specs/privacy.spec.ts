import { readFile } from 'node:fs/promises';
import { expect, test } from '../support/fixtures';
import { button, deafen, downloaded, expectTexts, fill, link } from '../support/screen';

test("the business's address and contact reach its short and its full notice", async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/ajustes');
  await fill(
    page,
    { 'Domicilio del Negocio': 'Calle Falsa 1', 'Contacto de Privacidad': 'datos@example.com' },
    'Guardar Aviso',
  );
  await expectTexts(page, 'Cambios guardados con éxito');

  await page.goto(`/view/${shop.slug}`);
  await button(page, '¿Primera vez? Regístrate').click();
  await expect(
    page.getByText('Café Luna, con domicilio en Calle Falsa 1, es responsable'),
  ).toBeVisible();
  await page.goto((await link(page, 'Aviso de privacidad').getAttribute('href')) ?? '');
  await expect(page.getByRole('main')).toContainText(
    /Aviso de privacidad de Café Luna.*Calle Falsa 1.*ARCO.*datos@example\.com/,
  );
});

test('consent to promotions starts unticked, and is withdrawn from the card', async ({
  page,
  shop,
}) => {
  await page.goto(`/view/${shop.slug}`);
  await button(page, '¿Primera vez? Regístrate').click();
  await expect(page.getByRole('checkbox')).not.toBeChecked();
  await page.getByRole('checkbox').check();
  await fill(page, { 'Nombre Completo': 'Ana', 'Número de Teléfono': '5512345678' }, 'Registrarme');
  await button(page, 'Ya no quiero promociones').click();
  await expectTexts(page, 'Listo. Ya no recibirás promociones.');
  await expect(button(page, 'Ya no quiero promociones')).toBeHidden();

  await shop.owner.visit(page, '/app/auditoria');
  await expectTexts(page, 'Aceptó recibir promociones', 'Ya no quiere recibir promociones');
});

test('the owner downloads all that is held on a customer', async ({ page, shop }) => {
  const { id, phone } = await shop.enrol('Ana', { stamps: 2 });
  await shop.owner.visit(page, `/app/editar-cliente/${id}`);
  const data = await readFile(await downloaded(page, link(page, 'Descargar sus datos')), 'utf8');
  expect(data).toContain(phone);
  expect(data).toContain('StampsAdded');
});

test('a download after the sign-in has ended says so', async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  await deafen(page);
  await shop.owner.visit(page, `/app/editar-cliente/${id}`);
  await expect(link(page, 'Descargar sus datos')).toBeVisible();
  await shop.owner.call('POST', '/auth/logout');
  await link(page, 'Descargar sus datos').click();
  await expectTexts(
    page,
    'No se pudo descargar el archivo.',
    'Tu sesión terminó. Inicia sesión de nuevo.',
  );
});
