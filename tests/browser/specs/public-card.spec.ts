import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  cutUntilRetry,
  expectStamps,
  expectTexts,
  field,
  fill,
  heading,
  link,
  lookUp,
  PHONE,
} from '../support/screen';

test.use({ viewport: PHONE });

test('an unknown phone is carried into the enrolment, which ends on the card', async ({
  page,
  shop,
}) => {
  const taken = await shop.enrol('José');
  await shop.startSurvey();
  await page.goto(`/view/${shop.slug}`);
  await lookUp(page, '');
  await expectTexts(page, 'El número de teléfono es requerido.');
  await lookUp(page, '+1 415 555 0100');
  await expectTexts(page, 'Por favor, ingresa un número de teléfono válido de 10 dígitos.');

  await lookUp(page, '3312345678');
  await button(page, 'Registrarme').click();
  await expectTexts(page, 'Tu nombre es requerido.');
  await expect(field(page, 'Número de Teléfono')).toHaveValue('3312345678');
  await fill(
    page,
    { 'Nombre Completo': 'María Gómez', 'Número de Teléfono': taken.phone },
    'Registrarme',
  );
  await expectTexts(page, 'Este número de teléfono ya está registrado.');
  await fill(page, { 'Número de Teléfono': '3312345678' }, 'Registrarme');

  await expectStamps(page, 0);
  await expectTexts(
    page,
    'María G.',
    '33 1234 5678',
    '¡Gana un sello extra! Contesta nuestra encuesta.',
  );
  expect(page.url()).not.toContain('3312345678');
});

test("a card's own link opens it, with waiting rewards and the remainder", async ({
  page,
  shop,
}) => {
  const maria = await shop.enrol('María Gómez', { stamps: 23 });
  await page.goto(`/view/${shop.slug}#c=${maria.id}`);
  await expectStamps(page, 10);
  await expectTexts(
    page,
    '¡Tienes 2 recompensas listas!',
    'Y ya llevas 3 sellos para la siguiente.',
  );
  await expect(page.getByRole('main')).not.toContainText(/Gómez|55 0000/);
});

test('after "Consultar otro número", Back shows nothing of the previous customer', async ({
  page,
  shop,
}) => {
  const { phone } = await shop.enrol('María Gómez');
  await shop.startSurvey();
  await page.goto('/pricing');
  await page.goto(`/view/${shop.slug}`);
  await lookUp(page, phone);
  await page.getByRole('link', { name: '¡Gana un sello extra!' }).click();
  await button(page, 'Conchas').click();
  await link(page, 'Ver mi tarjeta').click();
  await button(page, 'Consultar otro número').click();
  await expect(field(page, 'Número de Teléfono')).toBeEmpty();

  await page.goBack();
  await expect(page).toHaveURL('/pricing');
  await page.goForward();
  await expect(heading(page, 'Consulta tus sellos')).toBeVisible();
  await expect(page.getByText('María')).toBeHidden();
});

test('each thing that can go wrong on the public page is named', async ({ page, shop, server }) => {
  await page.goto('/view');
  await expectTexts(page, 'No se ha especificado un negocio.');
  await page.goto('/view/no-existe');
  await expectTexts(page, 'No se pudo encontrar el negocio.');

  const unreadable = await Shop.register(server);
  await unreadable.catchUp();
  await server.sql(`delete from business_profiles where business_id = '${unreadable.id}'`);
  await page.goto(`/view/${unreadable.slug}`);
  await expectTexts(page, 'No se pudo encontrar la configuración para este negocio.');

  const retry = await cutUntilRetry(page, `/${shop.slug}`);
  await page.goto(`/view/${shop.slug}`);
  await expectTexts(page, 'Ocurrió un error al cargar la información del negocio.');
  await retry();

  await expect(heading(page, 'Consulta tus sellos')).toBeVisible();
  await page.context().setOffline(true);
  await lookUp(page, '5512345678');
  await expectTexts(page, 'Ocurrió un error al buscar. Inténtalo de nuevo.');
  await button(page, '¿Primera vez? Regístrate').click();
  await fill(page, { 'Nombre Completo': 'Ana' }, 'Registrarme');
  await expectTexts(page, 'No se pudo completar el registro. Inténtalo de nuevo.');
  await button(page, 'Ya tengo tarjeta').click();
  await expect(heading(page, 'Consulta tus sellos')).toBeVisible();
});

test('capitals in the address change nothing, and the tab names the business', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await page.goto(`/view/${shop.slug.toUpperCase()}#c=${ana.id}`);
  await button(page, 'Guardar en este celular').click();
  await expect(page).toHaveURL(`/view/${shop.slug}#c=${ana.id}`);
  await expect(page).toHaveTitle('Tu tarjeta de Café Luna · Lealtad');
  await page.goto(`/view/${shop.slug.replace('c', 'C')}`);
  await link(page, 'Soy Ana, ver mis sellos').click();
  await expectStamps(page, 2);
});
