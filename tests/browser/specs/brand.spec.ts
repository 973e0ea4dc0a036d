import { setPlan } from '../support/accounts';
import { setBrandedScene, uploadPicture } from '../support/brand';
import { expect, test } from '../support/fixtures';
import { choosePicture, drawWhiteLogo, loadedWidth, readQr } from '../support/pictures';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  field,
  fill,
  hold,
  link,
  whileOffline,
} from '../support/screen';

const DROP_OUR_NAME = 'Quitar el nombre de Lealtad de mi tarjeta';
const DEFAULT_REWARD = 'Tu tarjeta aún dice «Tu Recompensa».';

test('an uploaded logo shows its progress, reaches the public page and can be removed', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/tarjeta');
  const logo = page.getByAltText('Logo del negocio');
  await fill(page, { Recompensa: 'Una concha' });
  const release = await hold(page, '/logo', { times: 1 });
  await choosePicture(page, 'Subir logo');
  await expectTexts(page, 'Subiendo tu logo...', '0 %');
  release();
  await expectTexts(page, 'Tu logo ya está en tu tarjeta.');
  await expect.poll(() => loadedWidth(logo)).toBeGreaterThan(0);
  // What was being typed is neither lost nor taken for a clash.
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cambios guardados con éxito');

  await page.goto(`/view/${shop.slug}`);
  await expectTexts(page, 'Una concha');
  await expect.poll(() => loadedWidth(logo)).toBeGreaterThan(0);
  await expect(page.locator('link[rel="icon"]')).toHaveAttribute('href', /pictures/);
  await page.goto('/app/tarjeta');
  await button(page, 'Quitar logo').click();
  await expectTexts(page.getByRole('article'), 'L');
});

test('once a logo has all left the phone, the bar says so until the answer comes', async ({
  page,
  shop,
  server,
  openFront,
}) => {
  const front = await openFront(server);
  let isSeen = false;
  front.meddle = async ({ method }) => {
    if (method === 'PUT') await expect.poll(() => isSeen).toBe(true);
    return 'pass';
  };
  await shop.owner.visit(page, '/app/tarjeta', front.plainUrl);
  await choosePicture(page, 'Subir logo');
  await expectTexts(page, 'Preparando tu logo...', '100 %');
  isSeen = true;
  await expect(button(page, 'Cambiar logo')).toBeVisible();
});

test('a logo that cannot be taken says why, and the next one goes through', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/tarjeta');
  const refusal = page.getByRole('alert').filter({ hasText: 'No se pudo subir tu logo.' });
  await choosePicture(page, 'Subir logo', Buffer.from('GIF89a'.padEnd(64)));
  await expect(refusal).toContainText('GIF');
  await choosePicture(page, 'Subir logo', Buffer.alloc(15 * 1024 * 1024 + 1));
  await expect(refusal).toContainText('pesa más de 15 MB');
  await whileOffline(page, async () => {
    await choosePicture(page, 'Subir logo');
    await expect(refusal).toContainText('No hay conexión');
  });
  await choosePicture(page, 'Subir logo');
  await expect(button(page, 'Quitar logo')).toBeVisible();
  await expect(refusal).toBeHidden();
});

test('every stamp can be chosen, and a customer loads only that one', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await shop.owner.visit(page, '/app/tarjeta');
  const stamps = page.getByRole('group', { name: 'Dibujo del sello' });
  await expect(field(stamps, 'Corazón')).toBeChecked();
  await expect(stamps.getByRole('radio')).toHaveCount(16);
  for (const drawing of await stamps.locator('use').all()) await expect(drawing).toBeVisible();
  await field(stamps, 'Taco').check();
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cambios guardados con éxito');

  const loaded = new Set<string>();
  page.on('request', (request) => loaded.add(new URL(request.url()).pathname));
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expect(page.locator('[data-slot] use').last()).toBeVisible();
  expect([...loaded].filter((path) => path.startsWith('/stamps/'))).toEqual(['/stamps/taco.svg']);
});

test('a paid plan adds her own stamp and drops our name, and Gratis takes both back', async ({
  page,
  shop,
  admin,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await shop.owner.visit(page, '/app/tarjeta');
  await expect(link(page, 'Ver planes')).toBeVisible();
  await expect(button(page, 'Subir sello').or(field(page, DROP_OUR_NAME))).toHaveCount(0);
  await setPlan(admin, shop, 'Entrepreneur');
  await choosePicture(page, 'Subir sello');
  await expectTexts(page, 'Tu sello ya está en tu tarjeta.');
  await field(page, DROP_OUR_NAME).check();
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cambios guardados con éxito');
  await link(page, 'Imprimir cartel').click();
  await expect(button(page, 'Imprimir')).toBeVisible();
  await expectTexts(page.getByRole('article'), 'C');

  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  const ownStamps = page.locator('[data-slot="filled"] img');
  await expect(ownStamps).toHaveCount(2);
  await expect.poll(() => loadedWidth(ownStamps.first())).toBeGreaterThan(0);
  await expect(page).toHaveTitle('Tu tarjeta de Café Luna');
  await expect(page.getByRole('contentinfo')).toBeHidden();

  await setPlan(admin, shop, 'Gratis');
  await expect(page.getByRole('contentinfo')).toHaveText('Con la tecnología de Lealtad');
  await expect(ownStamps).toHaveCount(0);
});

test('pictures that do not load give way to the letter and the chosen stamp', async ({
  page,
  shop,
  admin,
}) => {
  await setPlan(admin, shop, 'Pro');
  await shop.call('PATCH', '/card', { stampIcon: 'paw' });
  await uploadPicture(shop, 'logo');
  await uploadPicture(shop, 'stamp-picture');
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await cut(page, 'GET /pictures/.*');
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expectTexts(page.getByRole('article'), 'L');
  await expect(page.locator('use[href^="/stamps/paw"]')).toHaveCount(2);
});

test('a kept card wears its logo, stamp and milestones with no connection', async ({
  page,
  context,
  admin,
  server,
}) => {
  const { shop, regular } = await setBrandedScene(admin);
  const publicPage = `${server.loopbackUrl}/view/${shop.slug}`;
  await page.goto(`${publicPage}#c=${regular.id}`);
  await button(page, 'Guardar en este celular').click();
  await expectTexts(page, 'Guardada en este celular. Abre aun sin internet.');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.goto(publicPage);
  await link(page, 'Soy María, ver mis sellos').click();
  await expectTexts(page, 'Una galleta', 'Te esperan 2 regalos.');
  await expect(page.locator('[data-slot] use').last()).toBeVisible();
  await expect.poll(() => loadedWidth(page.getByAltText('Logo del negocio'))).toBeGreaterThan(0);
});

test('the poster wears the brand and the milestones, and its code still scans', async ({
  page,
  admin,
  server,
}) => {
  const { shop } = await setBrandedScene(admin);
  await shop.owner.visit(page, '/app/cartel');
  const card = page.getByRole('article');
  await expectTexts(card, 'Café Media Luna', 'Una galleta', 'Un café de olla');
  await expect(card.getByAltText('Logo del negocio')).toBeVisible();
  await expect(page.getByText('Aquí tus visitas tienen premio')).toHaveCSS(
    'color',
    'rgb(74, 44, 32)',
  );
  const code = page.getByRole('img', { name: 'Código QR de tu página' });
  expect(await readQr(code)).toBe(`${server.url}/view/${shop.slug}`);
});

test('an owner who has named no reward is told before printing, and in the editor', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/cartel');
  await expectTexts(page, DEFAULT_REWARD);
  await link(page, 'escribe qué se llevan tus clientes').click();
  await expectStamps(page, 3);
  await expectTexts(page, DEFAULT_REWARD);
  await fill(page, { Recompensa: 'Una concha' }, 'Guardar Cambios');
  await expect(page.getByText(DEFAULT_REWARD)).toBeHidden();
  await link(page, 'Imprimir cartel').click();
  await expect(button(page, 'Imprimir')).toBeVisible();
  await expectTexts(page, 'Una concha');
  await expect(page.getByText(DEFAULT_REWARD)).toBeHidden();
});

test('the pricing page says what each kind of personalisation includes', async ({ page }) => {
  await page.goto('/pricing');
  await expect(page.getByText('Tu logo, tus colores')).toHaveCount(1);
  await expect(page.getByText(/como sello y tu tarjeta sin el nombre de Lealtad/)).toHaveCount(2);
});

test("a white logo on nothing lies on the card's colour", async ({ page, shop }) => {
  await shop.call('PATCH', '/card', { color: '#4A2C20', textColorScheme: 'light' });
  const logo = page.getByAltText('Logo del negocio');
  await shop.owner.visit(page, '/app/tarjeta');
  await choosePicture(page, 'Subir logo', drawWhiteLogo());
  await expect(page.getByAltText('El logo que subiste')).toHaveAttribute('data-tone', 'light');
  await page.goto(`/view/${shop.slug}`);
  await expect(logo).toHaveCSS('background-color', 'rgb(74, 44, 32)');
});
