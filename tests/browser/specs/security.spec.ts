import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { Account, PASSWORD, Shop } from '../support/accounts';
import { Authenticator, turnOnSecondFactor } from '../support/authenticator';
import { expect, test } from '../support/fixtures';
import { readQr } from '../support/pictures';
import {
  button,
  downloaded,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  PHONE,
  signIn,
  stored,
} from '../support/screen';

const APP_CODE = 'Código de tu app';
const PROOF = { 'Tu Contraseña': PASSWORD };

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('a cashier turns the second factor on, signs in with it, moves it and turns it off', async ({
  page,
  shop,
}) => {
  const lupita = await shop.hire('cashier', 'Lupita');
  const dialog = page.getByRole('dialog');
  await page.setViewportSize(PHONE);
  await lupita.visit(page, '/app/ajustes');
  await link(page, 'Seguridad y sesiones').click();
  await button(page, 'Activar').click();
  await fill(page, { 'Tu Contraseña': 'no es esta' }, 'Continuar');
  await expect(field(page, 'Tu Contraseña')).toHaveAttribute('aria-invalid', 'true');
  await fill(page, PROOF, 'Continuar');
  const phone = await scanSecret(page);
  await fill(page, { [APP_CODE]: '12345' }, 'Confirmar');
  await expect(field(page, APP_CODE)).toHaveAttribute('aria-invalid', 'true');
  await fill(page, { [APP_CODE]: await phone.nextCode() }, 'Confirmar');
  const [first = '', second = '', third = ''] = await keepCodes(page);
  await expect(page.getByText('Te quedan 10 códigos')).toBeVisible();

  await test.step('the password alone no longer signs in', async () => {
    await button(page, 'Cerrar Sesión').click();
    await signIn(page, lupita.email);
    await expect(field(page, APP_CODE)).toBeFocused();
    await expect(page.getByRole('alert')).toBeHidden();
    await field(page, 'Email').fill(shop.owner.email);
    await expect(field(page, APP_CODE)).toBeHidden();
    await fill(page, { Email: lupita.email, [APP_CODE]: '12345' }, 'Iniciar Sesión');
    await expect(field(page, APP_CODE)).toHaveAttribute('aria-invalid', 'true');
    await fill(page, { [APP_CODE]: await phone.nextCode() }, 'Iniciar Sesión');
    await expect(heading(page, 'Caja')).toBeVisible();
  });

  const [renewed = ''] = await test.step('a new phone, and new codes', async () => {
    await page.goto('/app/seguridad');
    await button(page, 'Cambiar de celular').click();
    await prove(dialog, first, 'Continuar');
    await fill(page, { [APP_CODE]: await (await scanSecret(page)).nextCode() }, 'Confirmar');
    const [moved = ''] = await keepCodes(page);
    await button(page, 'Crear códigos nuevos').click();
    await prove(dialog, second, 'Crear códigos');
    await expect(field(page, 'Código de recuperación')).toHaveAttribute('aria-invalid', 'true');
    await fill(dialog, { 'Código de recuperación': moved }, 'Crear códigos');
    return keepCodes(page);
  });

  const kept = await stored(page);
  for (const secret of [third, renewed, PASSWORD]) expect(kept).not.toContain(secret);
  await button(page, 'Desactivar').click();
  await prove(dialog, renewed, 'Sí, desactivar');
  await expectTexts(page, 'Desactivada');
});

test('no invitation goes round it, and a lost answer is told as far as it can be known', async ({
  page,
  shop,
  server,
}) => {
  async function loseFirstAnswer(pattern: string, submit: () => Promise<void>): Promise<void> {
    await loseAnswer(page, server, pattern);
    await submit();
    await expect(page.getByText('Comprobando si se completó')).toBeVisible();
    await page.unrouteAll({ behavior: 'wait' });
  }

  const { email } = shop.owner;
  const { authenticator, recoveryCodes } = await turnOnSecondFactor(shop.owner);
  const [first = '', second = ''] = recoveryCodes;
  const code = await (await Shop.register(server, 'Café Sol')).invite('auditor');
  await page.goto(`/invitacion#codigo=${code}`);
  await fill(
    page,
    { 'Tu Nombre': 'Ana', Email: email, Contraseña: PASSWORD },
    'Aceptar Invitación',
  );
  await fill(page, { [APP_CODE]: await authenticator.nextCode() }, 'Aceptar Invitación');
  await expect(heading(page, 'Auditoría')).toBeVisible();

  await page.goto(/http\S+/.exec(await server.run('admin', 'invite'))?.[0] ?? '');
  const passwords = { Contraseña: PASSWORD, 'Confirmar Contraseña': PASSWORD };
  await expect(button(page, 'Registrar Administrador')).toBeVisible();
  await fill(page, { Email: email, ...passwords }, 'Registrar Administrador');
  await expect(field(page, APP_CODE)).toBeVisible();
  await loseFirstAnswer('**/admin/register', () =>
    giveRecoveryCode(page, first, 'Registrar Administrador'),
  );
  await expectTexts(page, 'No sabemos si se completó tu registro.');
  await page.getByRole('tab', { name: 'Iniciar Sesión' }).click();
  await signIn(page, email);
  await giveRecoveryCode(page, first, 'Iniciar Sesión');
  await expect(field(page, 'Código de recuperación')).toHaveAttribute('aria-invalid', 'true');
  await fill(page, { 'Código de recuperación': second }, 'Iniciar Sesión');
  await link(page, 'Seguridad').click();
  await expect(page.getByText('Te quedan 8 códigos')).toBeVisible();

  await button(page, 'Contraseña').click();
  const renewed = { 'Nueva Contraseña': 'otra clave', 'Confirmar Contraseña': 'otra clave' };
  await loseFirstAnswer('**/auth/password', () =>
    fill(page, { 'Contraseña Actual': PASSWORD, ...renewed }, 'Cambiar Contraseña'),
  );
  await expectTexts(page, 'Contraseña actualizada.');
});

test('where it is required, an admin gets no further until it is on', async ({
  page,
  launchServer,
}) => {
  const server = await launchServer('--require-admin-second-factor');
  await (await Account.admin(server)).visit(page, '/admin/dashboard');
  await expectTexts(page, 'Actívala para administrar la plataforma.');
  await expect(link(page, 'Negocios')).toBeHidden();
  await button(page, 'Activar').click();
  await fill(page, PROOF, 'Continuar');
  await fill(page, { [APP_CODE]: await (await scanSecret(page)).nextCode() }, 'Confirmar');
  await keepCodes(page);
  await expect(button(page, 'Cambiar de celular')).toBeVisible();
  await expect(button(page, 'Desactivar')).toBeHidden();
  await link(page, 'Negocios').click();
  await expectTexts(page, 'No hay negocios registrados en la plataforma.');
});

test.describe(() => {
  test.use({
    userAgent:
      'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36',
  });

  test('someone with no business sees their sign-ins by device', async ({ page, shop }) => {
    const lupita = await shop.hire('cashier', 'Lupita');
    await shop.call('DELETE', `/members/${lupita.session.user.id}`);
    await Account.open(lupita.server, '/auth/login', { email: lupita.email, password: PASSWORD });
    await page.goto('/login');
    await signIn(page, lupita.email);
    await link(page, 'Seguridad').click();
    const signIns = itemsOf(page, 'Sesiones');
    await expect(signIns.first()).toContainText(/Chrome en Android.*Estás aquí/);
    await expect(signIns.last()).toContainText(/node.*Se usó hace menos de una hora/);
    await expect(signIns.first().getByRole('button')).toHaveCount(0);
    await link(page, 'Volver').click();
    await expect(heading(page, 'No eres parte de ningún negocio')).toBeVisible();
  });
});

/** Reads the QR code as an app would. The link and the key on screen must say the same. */
async function scanSecret(page: Page): Promise<Authenticator> {
  const uri = (await readQr(page.getByRole('img', { name: 'Código QR' }))) ?? '';
  const secret = new URL(uri).searchParams.get('secret') ?? '';
  await expect(link(page, 'Abrir la app en este dispositivo')).toHaveAttribute('href', uri);
  await expect(field(page, 'Clave')).toHaveText(secret);
  return new Authenticator(secret);
}

/** Takes the recovery codes from the downloaded file, which must hold those on screen. */
async function keepCodes(page: Page): Promise<string[]> {
  const file = await readFile(await downloaded(page, button(page, 'Descargar')), 'utf8');
  const codes = file.trim().split('\n').slice(-10);
  await page.keyboard.press('Escape');
  const warning = page.waitForEvent('dialog').then((asked) => asked.dismiss());
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await warning;
  await expect(itemsOf(page, 'Códigos de recuperación')).toHaveText(codes);
  await button(page, 'Ya los guardé').click();
  return codes;
}

async function giveRecoveryCode(
  scope: Page | Locator,
  code: string,
  submit: string,
): Promise<void> {
  await button(scope, 'Usar un código de recuperación').click();
  await fill(scope, { 'Código de recuperación': code }, submit);
}

async function prove(dialog: Locator, recoveryCode: string, submit: string): Promise<void> {
  await fill(dialog, PROOF);
  await giveRecoveryCode(dialog, recoveryCode, submit);
}
