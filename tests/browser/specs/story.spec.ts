import { PASSWORD } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  expectStamps,
  expectTexts,
  fill,
  heading,
  link,
  lookUp,
  PHONE,
  row,
} from '../support/screen';

test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

test('from sign-up to a redeemed reward on a phone, and all still there after a restart', async ({
  page,
  launchServer,
}) => {
  // Two starts of a database and a dozen guarded taps can use up the usual minute.
  test.slow();
  const server = await launchServer();
  await page.goto(server.url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  await test.step('the owner registers and designs the card', async () => {
    await link(page, 'Crea tu tarjeta gratis').tap();
    await fill(
      page,
      {
        'Nombre del Negocio': 'Café Ñandú',
        Email: 'ana@example.com',
        Contraseña: PASSWORD,
        'Confirmar Contraseña': PASSWORD,
      },
      'Crear Cuenta',
    );
    await link(page, 'Diseñar mi tarjeta').tap();
    await button(page, 'Nopal').tap();
    await fill(page, { Recompensa: 'Un café de olla' }, 'Guardar Cambios');
    await expectTexts(page, 'Cambios guardados con éxito');
  });

  await test.step('enrols a customer, gives ten stamps and redeems them', async () => {
    await link(page, 'Dashboard').tap();
    await link(page, 'Agregar un cliente').tap();
    await fill(
      page,
      { 'Nombre Completo': 'María Gómez', 'Número de Teléfono': '55 1234 5678' },
      'Registrar Cliente',
    );
    const maria = row(page, 'María Gómez');
    for (let stamps = 1; stamps <= 10; stamps++) {
      await button(maria, 'Sello').click();
      await expect(maria).toContainText(`${stamps} de 10`);
    }
    await button(maria, 'Redimir').click();
    await expectTexts(page, '¡Recompensa canjeada para María Gómez!', '0 de 10');
    await button(maria, 'Sello').tap();
    await expectTexts(page, '1 sello agregado a María Gómez. Ahora tiene 1.');
  });

  await server.stop();
  await server.start();

  await test.step('the owner is still signed in, and the customer sees the card', async () => {
    await page.reload();
    await expect(heading(page, 'Clientes recientes')).toBeVisible();
    await page.context().clearCookies();
    await page.goto(`${server.url}/view/cafe-nandu`);
    await lookUp(page, '+52 1 55 1234 5678');
    await expectStamps(page, 1);
    await expectTexts(
      page,
      'Café Ñandú',
      'María G.',
      '55 1234 5678',
      'Un café de olla',
      'Te faltan 9 sellos',
    );
  });
});
