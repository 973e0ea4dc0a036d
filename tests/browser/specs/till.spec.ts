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
} from '../support/screen';
import { typePhone } from '../support/till';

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
