import { setTimeout as delay } from 'node:timers/promises';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  expectStamps,
  expectTexts,
  field,
  fill,
  link,
  PHONE,
  signIn,
  stopClock,
} from '../support/screen';
import { openTill, typePhone } from '../support/till';

test.use({ viewport: PHONE });

test('a phone on the pad and one tap give a stamp; a double tap gives one too', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 8 });
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Caja').click();
  await typePhone(page, '9');
  await button(page, 'Borrar un dígito').click();
  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').dblclick();
  await expectTexts(page, 'Sello agregado');
  await button(page, 'Siguiente').click();
  expect(await shop.stampsOf(ana)).toBe(9);

  await typePhone(page, ana.phone);
  await button(page, 'Dar sello').click();
  await button(page, 'Redimir').click();
  await expectTexts(page, 'Recompensa canjeada');
  await expectStamps(page, 0);
  await button(page, 'Deshacer').click();
  await expectStamps(page, 10);
  expect(await shop.call('GET', `/customers/${ana.id}`)).toMatchObject({
    stamps: 10,
    rewardsRedeemed: 0,
  });
});

test('an unknown phone enrols on the spot', async ({ page, shop }) => {
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app');
  await typePhone(page, '3312345678');
  await expect(field(page, 'Nombre Completo')).toBeFocused();
  await fill(page, { 'Nombre Completo': 'Beto' }, 'Registrar');
  await button(page, 'Dar sello').click();
  await expectStamps(page, 1);
  await expectTexts(page, 'Beto', '33 1234 5678');
});

test('a keyboard-style scanner is heard wherever the focus is, and presses nothing', async ({
  page,
  shop,
  server,
}) => {
  const ana = await shop.enrol('Ana');
  const beto = await shop.enrol('Beto');
  const stranger = await (await Shop.register(server)).enrol('De otro negocio');
  const scan = (id: string): Promise<void> =>
    page.keyboard.type(`${server.url}/view/${shop.slug}#c=${id}\n`);
  await shop.owner.visit(page, '/app/caja');
  await button(page, 'Escanear QR').focus();
  await scan(ana.id);
  await button(page, 'Dar sello').focus();
  await scan(beto.id);
  await expectTexts(page, 'Beto');
  await scan(stranger.id);
  await expectTexts(page, 'Esa tarjeta no es de este negocio, o ya no existe.');
  expect(await shop.stampsOf(ana)).toBe(0);
});

test("the camera reads a picture of the customer's own card", async ({
  page,
  shop,
  server,
  playwright,
  launchOptions,
}, testInfo) => {
  const ana = await shop.enrol('Ana', { stamps: 3 });
  const picture = testInfo.outputPath('card.mjpeg');
  await page.setViewportSize({ width: 640, height: 480 });
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await page.getByRole('img', { name: 'Código QR' }).scrollIntoViewIfNeeded();
  await page.screenshot({ path: picture, type: 'jpeg', quality: 60 });

  const camera = [
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
    `--use-file-for-fake-video-capture=${picture}`,
  ];
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: [...(launchOptions.args ?? []), ...camera],
  });
  try {
    const till = await browser.newPage();
    await shop.owner.visit(till, '/app/caja', server.loopbackUrl);
    await button(till, 'Escanear QR').click();
    await button(till, 'Dar sello').click();
    await expectStamps(till, 4);
    await expectStamps(page, 4);
  } finally {
    await browser.close();
  }
});

test('on plain HTTP the till says what needs HTTPS', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/caja');
  await expect(page.getByText('Esta dirección no usa HTTPS')).toBeVisible();
  await page.context().setOffline(true);
  await button(page, 'Escanear QR').click();
  await expect(page.getByRole('dialog')).toContainText(
    'La cámara necesita una dirección con HTTPS.',
  );
});

test('a change of shift is a sign-out and a sign-in, and lands on the till', async ({
  page,
  shop,
}) => {
  const next = await shop.hire('cashier', 'Memo');
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app/caja');
  await expectTexts(page, 'Cajero · Lupita');
  await button(page, 'Cambiar de turno').click();
  await signIn(page, next.email);
  await expectTexts(page, 'Cajero · Memo');
  await expect(page).toHaveURL('/app/caja');
});

test("a product's barcode is not a card, on the pad or in the enrolment form", async ({
  page,
  shop,
}) => {
  // On a stopped clock, a busy machine cannot make the scanner as slow as a finger.
  const scanProduct = async (): Promise<void> => {
    for (const key of '7501055320075\n') {
      await page.keyboard.type(key);
      await page.clock.runFor(30);
    }
  };
  const refusal = 'Eso no es un teléfono de 10 dígitos ni el código de una tarjeta.';
  await openTill(page, shop.owner);
  await stopClock(page);
  await scanProduct();
  await expectTexts(page, refusal);
  await button(page, 'Cerrar aviso').click();

  await typePhone(page, '3312345678');
  await fill(page, { 'Nombre Completo': 'Be' });
  await scanProduct();
  await expectTexts(page, refusal);
  await expect(field(page, 'Nombre Completo')).toHaveValue('Be');
  expect(await shop.call('GET', '')).toMatchObject({ customerCount: 0 });
});

for (const [scanner, ending] of [
  ['ends with Enter', '\n'],
  ['sends no Enter', ''],
]) {
  test(`a card scanned into the enrolment form opens, if the scanner ${scanner}`, async ({
    page,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana', { stamps: 3 });
    await openTill(page, shop.owner);
    await typePhone(page, '3312345678');
    await expect(field(page, 'Nombre Completo')).toBeFocused();
    await page.keyboard.type(`${server.url}/view/${shop.slug}#c=${ana.id}${ending}`);
    await expectStamps(page, 3);
    expect(await shop.call('GET', '')).toMatchObject({ customerCount: 1 });
  });
}

test('the pad finds a number with its country code, and one that begins with 52', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana', { phone: '3312345678' });
  await shop.enrol('Beto', { phone: '5212345678' });
  await openTill(page, shop.owner);
  await typePhone(page, '523312345678');
  await expectTexts(page, 'Ana');
  await button(page, 'Cancelar').click();
  await typePhone(page, '5212345678');
  await button(page, 'Buscar').click();
  await expectTexts(page, 'Beto');
});

for (const viewport of [
  { width: 390, height: 664 },
  { width: 664, height: 340 },
]) {
  test(`at ${viewport.width} × ${viewport.height} the pad and "Dar sello" need no scrolling`, async ({
    page,
    shop,
  }) => {
    const expectWithinReach = async (name: string): Promise<void> => {
      await page.evaluate(() => scrollTo(0, 0));
      const box = await button(page, name).boundingBox();
      const menu = await page.getByRole('navigation').boundingBox();
      expect((box?.y ?? Number.NaN) + (box?.height ?? 0), name).toBeLessThanOrEqual(menu?.y ?? 0);
      expect(box?.height, name).toBeGreaterThanOrEqual(44);
    };
    const ana = await shop.enrol('Ana');
    await shop.call('PATCH', '/card', { stampsPerReward: 30 });
    await page.setViewportSize(viewport);
    await openTill(page, shop.owner);
    for (const name of ['1', '0', 'Escanear QR']) await expectWithinReach(name);
    await typePhone(page, ana.phone);
    await expectTexts(page, 'Te faltan 30 sellos');
    for (const name of ['Dar sello', 'Cancelar']) await expectWithinReach(name);
  });
}

test("at the plan's limit the till says so before a name is typed", async ({ page, shop }) => {
  await openTill(page, await shop.hire('cashier', 'Lupita'));
  await shop.enrolMany(100);
  await typePhone(page, '3312345678');
  await expect(page.getByText('llegó a su límite de 100 clientes')).toBeVisible();
  await expect(field(page, 'Nombre Completo')).toBeHidden();
});

test('when every answer takes 4.5 seconds the till is slow, and works', async ({
  page,
  shop,
  server,
  openFront,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  const front = await openFront(server);
  await openTill(page, shop.owner, front.plainUrl);
  front.meddle = () => delay(4_500, 'pass');
  await typePhone(page, ana.phone);
  await expectStamps(page, 2);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
  await expectStamps(page, 3);
  await expect(page.getByText(/Sin conexión|por enviar/)).toBeHidden();
  expect(await shop.stampsOf(ana)).toBe(3);
});
