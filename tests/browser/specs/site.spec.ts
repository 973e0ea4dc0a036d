import { expect, test } from '../support/fixtures';
import {
  button,
  expectLasts,
  expectStamps,
  expectTexts,
  heading,
  link,
  stopClock,
} from '../support/screen';

test('the carousel has 5 slides, advances every 7 seconds and obeys its controls', async ({
  page,
}) => {
  await page.goto('/');
  await button(page, 'Pausar').click();
  await stopClock(page);
  await button(page, 'Cafeterías').click();
  await button(page, 'Reanudar').click();
  await expectLasts(page, heading(page, 'Cafeterías'), 7_000);
  for (const industry of ['Restaurantes', 'Estéticas', 'Barberías', 'Tiendas', 'Cafeterías']) {
    await expect(heading(page, industry)).toBeVisible();
    await button(page, 'Siguiente').click();
  }
  await button(page, 'Barberías').click();
  await button(page, 'Anterior').click();
  await button(page, 'Pausar').click();
  await page.clock.runFor(8_000);
  await expectTexts(page, 'Estéticas', 'Tu Estética');
});

test('with reduced motion the carousel starts paused, and the sample card still takes stamps', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('/');
  await expect(button(page, 'Reanudar')).toBeVisible();
  for (let taps = 0; taps < 3; taps++) await button(page, 'Pruébala: da un sello').click();
  await expectTexts(page, '¡Tu recompensa está lista!');
});

test('pricing shows the three plans and writes to the operator', async ({ page }) => {
  await page.goto('/pricing');
  await expect(page.getByRole('listitem').filter({ hasText: 'MXN' })).toHaveText([
    /Gratis.*\$0 .*Hasta 100 clientes.*Tarjeta digital.*Personalización básica/,
    /Entrepreneur.*\$299 .*Hasta 1,000 clientes.*Personalización completa.*Soporte por email/,
    /Pro.*\$999 .*Clientes ilimitados.*Personalización completa.*Soporte prioritario/,
  ]);
  await expect(link(page, 'Contactar por email').last()).toHaveAttribute(
    'href',
    /^mailto:hola@example\.com\?subject=.*Pro/,
  );
  await expect(page.getByText('Preview backend')).toBeHidden();
});

test('the header and footer lead to the terms and the docs, each with its title', async ({
  page,
  server,
}) => {
  await page.goto('/no-existe');
  await expect(page).toHaveTitle('Página no encontrada · Lealtad');
  await expect(page.getByRole('banner').getByRole('link')).toHaveText([
    'Lealtad',
    'Precios',
    'Términos',
    'Iniciar Sesión',
    'Registrarse',
  ]);
  const main = page.getByRole('main');
  const footer = page.getByRole('contentinfo');

  await link(footer, 'Términos').click();
  await expect(main).toContainText(
    /Operadora de Prueba.*responsable.*encargado.*Estados Unidos Mexicanos/,
  );
  await link(footer, 'Documentación').click();
  await expect(heading(page, 'Guía para dueños')).toBeInViewport();
  await expect(main).toBeFocused();
  await page.goto('/docs');
  await expect(page).toHaveURL('/docs/style-guide');
  await link(page, 'Changelog').click();
  const { version } = await (await fetch(`${server.loopbackUrl}/api/v1/site`)).json();
  await expect(main.locator('h2').first()).toHaveText(`Versión ${version}`);
  await expect(main).toContainText(/encuestas opcional.*super administrador/);
  await link(page, 'Flujos de Usuario').click();
  await expect(page).toHaveTitle('Flujos de Usuario · Lealtad');
  await expectTexts(main, 'Dueño del negocio', 'Cliente final', 'Super administrador');
});

test('each route change is reported once, by its pattern', async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  const reports: unknown[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/page-views')) reports.push(request.postDataJSON());
  });
  await page.goto(`/view/${shop.slug}#c=${id}`);
  await expectStamps(page, 0);
  await link(page, 'Lealtad').click();
  await link(page, 'Ver precios').click();
  await expect
    .poll(() => reports)
    .toEqual([{ route: '/view/:slug' }, { route: '/' }, { route: '/pricing' }]);
});

test('a demonstration says in Spanish that it is one, with no preview banner', async ({
  page,
  launchServer,
}) => {
  await page.goto((await launchServer('--demo')).url);
  await expectTexts(page, 'Demostración: el negocio y sus clientes son ficticios.');
  await expect(page.getByText('Preview backend')).toBeHidden();
});

test("the app leads to the owner's guide", async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/ajustes');
  await link(page, 'Guía de uso').click();
  await expect(heading(page, 'En el mostrador')).toBeVisible();
});
