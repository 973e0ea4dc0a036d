import { expect, test } from '../support/fixtures';
import {
  button,
  comeBackTo,
  cut,
  expectStamps,
  expectTexts,
  heading,
  hold,
  link,
  lookUp,
  PHONE,
} from '../support/screen';

test.use({ viewport: PHONE });

test("Back and Forward never lead to an earlier person's card or ballot", async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  const beto = await shop.enrol('Beto', { stamps: 5 });
  await shop.startSurvey();
  await page.goto(`/vote/${shop.slug}?customerId=${ana.id}`);
  await expect(button(page, 'Conchas')).toBeVisible();
  await page.goto(`/view/${shop.slug}`);
  await lookUp(page, ana.phone);
  await expectStamps(page, 2);
  await page.goto(`/view/${shop.slug}`);
  await lookUp(page, beto.phone);
  await expectStamps(page, 5);

  const asked: string[] = [];
  page.on('request', (request) => asked.push(request.url()));
  for (const step of ['goBack', 'goBack', 'goForward', 'reload'] as const) {
    await page[step]();
    await expect(heading(page, '¡Hola, Beto!')).toBeVisible();
    await expect(page).toHaveURL(`/view/${shop.slug}#c=${beto.id}`);
  }
  expect(asked.filter((url) => url.includes(`/cards/${ana.id}`))).toEqual([]);
});

test("an earlier person's own link, opened again in the tab, shows their card", async ({
  page,
  shop,
}) => {
  const [ana, beto] = [await shop.enrol('Ana'), await shop.enrol('Beto')];
  for (const { id, name } of [ana, beto, ana]) {
    await page.goto(`/view/${shop.slug}#c=${id}`);
    await expect(heading(page, `¡Hola, ${name}!`)).toBeVisible();
  }
});

test('a card forgotten in one tab is not kept again by another', async ({
  page,
  context,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const beto = await shop.enrol('Beto');
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await button(page, 'Guardar en este celular').click();

  const other = await context.newPage();
  await other.goto(`/view/${shop.slug}`);
  await button(other, 'Quitarla de este celular').click();
  await lookUp(other, beto.phone);
  await button(other, 'Guardar en este celular').click();

  await shop.stamp(ana, 1);
  await comeBackTo(page);
  await expectStamps(page, 1);
  await expect(button(page, 'Guardar en lugar de la de Beto')).toBeVisible();
  await other.goto(`/view/${shop.slug}`);
  await expectTexts(other, 'Este celular guarda la tarjeta de Beto');
});

test("a vote's late answer does not turn the next person's card into the voter's", async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const beto = await shop.enrol('Beto', { stamps: 5 });
  await shop.startSurvey();
  await page.goto(`/vote/${shop.slug}?customerId=${ana.id}`);
  const release = await hold(page, '/votes');
  await button(page, 'Conchas').click();
  await link(page, 'Volver a la tarjeta').click();
  await button(page, 'Consultar otro número').click();
  await lookUp(page, beto.phone);
  await expectStamps(page, 5);

  // From here no read could put his card back, so anything of hers would stay.
  await cut(page, `GET /cards/${beto.id}`);
  release();
  await expect
    .poll(() => page.evaluate(() => Object.keys(sessionStorage).join()))
    .not.toContain('intent');
  expect(await shop.stampsOf(ana)).toBe(1);
  await expect(heading(page, '¡Hola, Beto!')).toBeVisible();
  await expectStamps(page, 5);
});

test('the poster says whose card the phone keeps, and only a choice forgets it', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana Luz', { stamps: 2 });
  const beto = await shop.enrol('Beto');
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await button(page, 'Guardar en este celular').click();

  await page.goto(`/view/${shop.slug}`);
  await expectTexts(page, 'Este celular guarda la tarjeta de Ana L.', 'Consulta tus sellos');
  await expect(page.getByRole('img', { name: 'Código QR' })).toBeHidden();

  await page.goto(`/view/${shop.slug}#c=${beto.id}`);
  await button(page, 'Consultar otro número').click();
  await link(page, 'Soy Ana, ver mis sellos').click();
  await expectStamps(page, 2);
});

test('"Abre aun sin internet" is said only once it is true', async ({
  page,
  context,
  shop,
  server,
  openFront,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  const front = await openFront(server);
  await page.goto(`${front.url}/view/${shop.slug}#c=${ana.id}`);
  await expectStamps(page, 2);
  front.drops = /^\/assets\//;
  await button(page, 'Guardar en este celular').click();
  await expect.poll(() => front.droppedCount).toBeGreaterThan(0);
  await expect(page.getByRole('status')).toContainText('Preparándola para abrir sin internet');

  front.drops = undefined;
  await expect(page.getByRole('status')).toContainText('Abre aun sin internet', {
    timeout: 30_000,
  });
  await context.setOffline(true);
  await page.reload();
  await expectStamps(page, 2);
});
