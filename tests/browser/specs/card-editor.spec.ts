import { expect, test } from '../support/fixtures';
import {
  button,
  cutUntilRetry,
  deafen,
  expectLasts,
  expectStamps,
  expectTexts,
  field,
  fill,
  link,
  stopClock,
  whileOffline,
} from '../support/screen';

const PIXEL = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

test('the preview follows the form, and what is saved reaches the public page', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/tarjeta');
  const card = page.getByRole('article');
  await expect(field(page, 'Color de la Tarjeta')).toHaveValue('#FEF3C7');
  await expect(field(page, 'Oscuro')).toBeChecked();
  await expectTexts(card, 'Café Luna', 'Tu Recompensa', 'L');

  await fill(page, { 'Nombre del Negocio': '' }, 'Guardar Cambios');
  await expectTexts(card, 'Nombre del Negocio');
  await expectTexts(page, 'El nombre del negocio es requerido.');
  await field(page, 'Claro').check();
  const warning = page.getByText('El texto se lee mal sobre este color.');
  await expect(warning).toBeVisible();
  await fill(page, {
    'Nombre del Negocio': 'Café Sol',
    Recompensa: 'Una concha',
    'Color de la Tarjeta': '#112233',
  });
  await expect(warning).toBeHidden();
  await expect(card).toHaveCSS('color', 'rgb(255, 255, 255)');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page.getByRole('banner'), 'Café Sol');

  await page.goto(`/view/${shop.slug}`);
  await expectTexts(page, 'Café Sol', 'Una concha');
  await expect(page.getByText('Café Sol').locator('..')).toHaveCSS(
    'background-color',
    'rgb(17, 34, 51)',
  );
});

test('the sample slider runs from 0 to 10 over a grid of 5 columns', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/tarjeta');
  await page.getByRole('slider').press('End');
  await expectStamps(page, 10);
  await page.getByRole('slider').press('Home');
  await expectStamps(page, 0);
  await expect(page.locator('[data-slot]')).toHaveCount(10);
  await expect(page.getByRole('img', { name: 'sellos' })).toHaveCSS(
    'grid-template-columns',
    /^(\S+ ){4}\S+$/,
  );
});

test('a logo must be https, loads with no referrer and falls back to the letter L', async ({
  page,
  shop,
}) => {
  await page.route('https://logos.test/broken.svg', (route) => route.abort());
  await page.route('https://logos.test/luna.svg', (route) =>
    route.fulfill({ contentType: 'image/svg+xml', body: PIXEL }),
  );
  await shop.owner.visit(page, '/app/tarjeta');
  await fill(page, { 'URL del Logo (Opcional)': 'http://logos.test/luna.svg' }, 'Guardar Cambios');
  await expectTexts(page, 'La dirección del logo debe empezar con https://');

  const request = page.waitForRequest('https://logos.test/luna.svg');
  await fill(page, { 'URL del Logo (Opcional)': 'https://logos.test/luna.svg' });
  expect((await request).headers().referer).toBeFalsy();
  await expect(page.getByAltText('Logo del negocio')).toBeVisible();
  await fill(page, { 'URL del Logo (Opcional)': 'https://logos.test/broken.svg' });
  await expectTexts(page.getByRole('article'), 'L');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'No pudimos cargar ese logo');
  expect(await shop.call('GET', '')).toMatchObject({ cardSettings: { logoUrl: '' } });
  await button(page, 'Guardar de todos modos').click();
  await expectTexts(page, 'Cambios guardados con éxito');
});

test('the public link is copied without the clipboard API, and confirmed for 2 seconds', async ({
  page,
  shop,
  server,
}) => {
  await shop.owner.visit(page, '/app/tarjeta');
  await expect(button(page, 'Copiar enlace')).toBeVisible();
  await stopClock(page);
  await button(page, 'Copiar enlace').click();
  await expectTexts(page, 'URL copiada al portapapeles.');
  await expectLasts(page, button(page, '¡Copiado!'), 2_000);
  await field(page, 'Recompensa').clear();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(field(page, 'Recompensa')).toHaveValue(`${server.url}/view/${shop.slug}`);
});

test('a card that fails to load or to save says so', async ({ page, shop }) => {
  await deafen(page);
  await shop.owner.visit(page, '/app/ajustes');
  await expectTexts(page, 'Tu negocio');
  const retry = await cutUntilRetry(page, `/${shop.id}`);
  await link(page, 'Mi Tarjeta').click();
  await expectTexts(page, 'Error al cargar los datos de la tarjeta.');
  await retry();
  await fill(page, { Recompensa: 'Una concha' });
  await whileOffline(page, async () => {
    await button(page, 'Guardar Cambios').click();
    await expectTexts(page, 'No se pudieron guardar los cambios.');
  });
});

test('the goal runs from 3 to 30, and raising it first says who would lose a reward', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 7 });
  await shop.owner.visit(page, '/app/tarjeta');
  const goal = field(page, 'Sellos para ganarla');
  await expect(goal).toHaveValue('10');
  await expect(goal).toHaveText(/^345.*2930$/);
  await goal.selectOption('6');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cambios guardados con éxito');
  await link(page, 'Dashboard').click();
  await expectTexts(page, '7 sellos', 'Redimir');

  await link(page, 'Mi Tarjeta').click();
  await goal.selectOption('8');
  await button(page, 'Guardar Cambios').click();
  await expect(page.getByRole('dialog')).toContainText('1 cliente perdería');
  expect(await shop.call('GET', '')).toMatchObject({ cardSettings: { stampsPerReward: 6 } });
  await button(page, 'Sí, subir la meta').click();
  await expect
    .poll(() => shop.call('GET', ''))
    .toMatchObject({ cardSettings: { stampsPerReward: 8 } });
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expect(page.getByRole('img', { name: '7 de 8 sellos' })).toBeVisible();
});
