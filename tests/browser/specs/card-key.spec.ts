import type { Customer, Page as List } from '../../../web/src/shared/api/types';
import { expect, test } from '../support/fixtures';
import { keyIn, NO_KEY } from '../support/ownCard';
import { readQr } from '../support/pictures';
import {
  button,
  comeBackTo,
  cut,
  expectStamps,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  lookUp,
  PHONE,
  stored,
} from '../support/screen';

const MOVEMENTS = 'Tus movimientos';
const KEEP_IT =
  'Si no la guardas, la próxima vez necesitarás tu enlace personal para ver tus movimientos.';
const REFUSED =
  'Tu enlace personal ya no funciona, pero tus sellos siguen aquí. Pide el nuevo en caja.';

test.use({ viewport: PHONE });

test('an enrolment brings the key, which opens her side of the card and goes only in its header', async ({
  page,
  shop,
  server,
}) => {
  const sent: { visible: string; key: string | undefined }[] = [];
  page.on('request', (request) => {
    const { 'lealtad-card-key': key, ...headers } = request.headers();
    sent.push({ visible: JSON.stringify([request.url(), headers, request.postData()]), key });
  });
  await shop.call('PATCH', '/program', {
    welcomeGift: 'Una galleta',
    birthdayGift: 'Un pastelito',
    expiryMonths: 12,
  });
  await page.goto(`/view/${shop.slug}`);
  await button(page, '¿Primera vez? Regístrate').click();
  await fill(page, { 'Nombre Completo': 'Ana', 'Número de Teléfono': '5512345678' }, 'Registrarme');
  await button(page, MOVEMENTS).click();
  await expectTexts(page, 'Aún no hay nada. Tu primer sello aparecerá aquí.');

  const [ana] = (await shop.call<List<Customer>>('GET', '/customers')).items as [Customer];
  await shop.stamp(ana, 3);
  await expect(itemsOf(page, 'Tus regalos')).toHaveText(['Una galleta Regalo de bienvenida']);
  await expect(itemsOf(page, MOVEMENTS)).toHaveText([
    /^Ganaste un regalo: Una galleta/,
    /^Visita.*\+3 Saldo: 3$/,
  ]);
  await expect(page.getByText('Tus sellos valen hasta el')).toBeVisible();
  for (let visit = 0; visit < 24; visit++) await shop.stamp(ana, 1);
  await expect(itemsOf(page, MOVEMENTS).first()).toContainText('Saldo: 27');
  await expect(itemsOf(page, MOVEMENTS)).toHaveCount(25);
  await button(page, 'Cargar más').click();
  await expect(itemsOf(page, MOVEMENTS)).toHaveCount(26);

  await page.reload();
  await button(page, 'Tu cumpleaños Dinos cuándo es').click();
  await field(page, 'Día').selectOption('30');
  await field(page, 'Mes').selectOption('febrero');
  await button(page, 'Guardar fecha').click();
  await expectTexts(page, 'Ese mes no tiene ese día.');
  await field(page, 'Mes').selectOption('marzo');
  await button(page, 'Guardar fecha').click();
  await expectTexts(page, '30 de marzo');
  await button(page, 'Borrarla').click();
  await expectTexts(page, 'Dinos cuándo es');
  await button(page, 'Sí, quiero promociones').click();
  await button(page, 'Ya no quiero promociones').click();
  await expect(button(page, 'Sí, quiero promociones')).toBeVisible();

  const key = keyIn(await shop.keyedPath(ana));
  const ownLink = `${server.url}/view/${shop.slug}#c=${ana.id}`;
  expect(await readQr(page.getByRole('img', { name: 'Código QR' }))).toBe(ownLink);
  await expect(page).toHaveURL(ownLink);
  expect(new Set(sent.map((request) => request.key))).toEqual(new Set([key, undefined]));
  for (const text of [
    JSON.stringify(sent.map(({ visible }) => visible)),
    await page.content(),
    server.output,
  ])
    expect(text).not.toContain(key);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a key is its holder's alone, and leaves the phone with her", async ({
  page,
  context,
  shop,
}) => {
  const [ana, beto] = [await shop.enrol('Ana'), await shop.enrol('Beto')];
  const anaPath = await shop.keyedPath(ana);
  const keyedCards = new Set<string>();
  context.on('request', (request) => {
    const key = request.headers()['lealtad-card-key'];
    if (key) keyedCards.add(`${/cards\/([^/?]+)/.exec(request.url())?.[1]} ${key}`);
  });

  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expectTexts(page, NO_KEY);
  await expect(page.getByText(KEEP_IT)).toBeHidden();
  // Only the fragment changes.
  await page.goto(anaPath);
  await expect(button(page, MOVEMENTS)).toBeVisible();
  await expect(page).toHaveURL(`/view/${shop.slug}#c=${ana.id}`);

  await button(page, 'Consultar otro número').click();
  await lookUp(page, ana.phone);
  await expectTexts(page, '¡Hola, Ana!', NO_KEY);
  await page.goBack();
  await expectTexts(page, NO_KEY);
  expect(await stored(page)).not.toContain(keyIn(anaPath));

  await page.goto(anaPath);
  await expectTexts(page, KEEP_IT);
  await button(page, 'Guardar en este celular').click();
  await expect(page.getByText(KEEP_IT)).toBeHidden();
  await page.goto(`/view/${shop.slug}#c=${beto.id}`);
  await expectTexts(page, '¡Hola, Beto!', NO_KEY);

  const other = await context.newPage();
  await other.goto(`/view/${shop.slug}`);
  await link(other, 'Soy Ana, ver mis sellos').click();
  await expect(button(other, MOVEMENTS)).toBeVisible();
  await button(page, 'Guardar en lugar de la de Ana').click();
  await expectTexts(page, NO_KEY);
  await expectTexts(other, '¡Hola, Ana!', NO_KEY);

  const betoPath = await shop.keyedPath(beto);
  await page.goto(betoPath);
  await expect(button(page, MOVEMENTS)).toBeVisible();
  await button(page, 'Quitarla de este celular').click();
  await expectTexts(page, NO_KEY);
  const left = (await stored(page)) + (await stored(other));
  for (const path of [anaPath, betoPath]) expect(left).not.toContain(keyIn(path));
  expect([...keyedCards]).toEqual([`${ana.id} ${keyIn(anaPath)}`, `${beto.id} ${keyIn(betoPath)}`]);
});

test('a key that was replaced or merged away is dropped, and an old link spoils no new key', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  const oldPath = await shop.keyedPath(ana);
  await page.goto(oldPath);
  await button(page, 'Guardar en este celular').click();
  await expect(button(page, MOVEMENTS)).toBeVisible();

  const newPath = await shop.keyedPath(ana, 'POST');
  await comeBackTo(page);
  await expectTexts(page, REFUSED);
  await expectStamps(page, 2);
  expect(await stored(page)).not.toContain(keyIn(oldPath));

  await page.goto(newPath);
  await expect(button(page, MOVEMENTS)).toBeVisible();
  for (const spoilt of [oldPath, newPath.slice(0, -3), `${newPath}%E2%80%A6`]) {
    await page.goto('/pricing');
    await page.goto(spoilt);
    await button(page, MOVEMENTS).click();
    await expect(itemsOf(page, MOVEMENTS)).toHaveCount(1);
  }

  const survivor = await shop.enrol('Anita', { stamps: 1 });
  await shop.call('POST', `/customers/${survivor.id}/merges`, { sourceId: ana.id });
  await expectTexts(page, '¡Hola, Anita!', REFUSED);
  await expectStamps(page, 3);
  expect(await stored(page)).not.toContain(keyIn(newPath));
});

test('the card stays on screen, and keeps its key, when the rest of it does not load', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await page.route(/assets\/customer-/, (route) => route.abort());
  await page.goto(await shop.keyedPath(ana));
  const reload = button(page, 'No se cargó el resto de tu tarjeta. Recargar');
  await expect(reload).toBeVisible();
  await expect(heading(page, '¡Hola, Ana!')).toBeVisible();

  await page.unrouteAll();
  await cut(page, 'GET /history');
  await reload.click();
  await button(page, MOVEMENTS).click();
  await expectTexts(page, 'No se pudieron cargar tus movimientos.');
  await page.unrouteAll();
  await expect(itemsOf(page, MOVEMENTS)).toHaveCount(1);
});
