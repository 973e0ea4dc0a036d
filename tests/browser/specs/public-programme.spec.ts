import type { Customer, Page } from '../../../web/src/shared/api/types';
import { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  expectStamps,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
} from '../support/screen';

const TERMS = 'Condiciones de la tarjeta';

test('milestones are marked on their slots, and the gifts that wait are counted live', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 2 });
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await expectStamps(page, 2);
  await expect(link(page, TERMS).or(page.getByText('regalo'))).toHaveCount(0);

  await shop.call('PATCH', '/program', {
    milestones: [
      { stamps: 3, reward: 'Una galleta' },
      { stamps: 6, reward: 'Un café' },
      { stamps: 10, reward: 'Un regalo dormido' },
    ],
  });
  await expect(itemsOf(page, 'Regalos en el camino')).toHaveText([
    'Con 3 sellos: Una galleta',
    'Con 6 sellos: Un café',
  ]);
  await expect(page.locator('[data-milestone="true"]')).toHaveText(['3', '6']);
  await expect(link(page, TERMS)).toHaveAttribute('href', `/condiciones/${shop.slug}`);
  await shop.stamp(ana, 1);
  await expectTexts(page, 'Te espera 1 regalo.');
  await shop.stamp(ana, 3);
  await expectTexts(page, 'Te esperan 2 regalos.');
});

test('enrolment asks for a birthday only where there is a gift for it', async ({ page, shop }) => {
  await page.goto(`/view/${shop.slug}`);
  await button(page, '¿Primera vez? Regístrate').click();
  await expect(heading(page, 'Estrena tu tarjeta')).toBeVisible();
  await expect(page.getByText('cumpleaños')).toHaveCount(0);

  await shop.call('PATCH', '/program', { birthdayGift: 'Un pastelito' });
  await page.reload();
  await button(page, '¿Primera vez? Regístrate').click();
  await expectTexts(page, 'Solo lo usamos para tu regalo de cumpleaños: Un pastelito');
  await field(page, 'Día').selectOption('29');
  await fill(page, { 'Nombre Completo': 'Ana', 'Número de Teléfono': '3312345678' }, 'Registrarme');
  await expectTexts(page, 'Elige el día y el mes, o deja los dos vacíos.');
  await field(page, 'Mes').selectOption('febrero');
  await button(page, 'Registrarme').click();
  await expect(heading(page, '¡Hola, Ana!')).toBeVisible();

  await button(page, 'Consultar otro número').click();
  await button(page, '¿Primera vez? Regístrate').click();
  await fill(
    page,
    { 'Nombre Completo': 'Beto', 'Número de Teléfono': '3387654321' },
    'Registrarme',
  );
  await expect(heading(page, '¡Hola, Beto!')).toBeVisible();
  const { items } = await shop.call<Page<Customer>>('GET', '/customers');
  expect(Object.fromEntries(items.map(({ name, birthday }) => [name, birthday]))).toEqual({
    Ana: '02-29',
    Beto: null,
  });

  await page.goto(`/privacidad/${shop.slug}`);
  await expectTexts(page, 'Solo si nos dices tu cumpleaños, para darte un regalo en ese mes.');
});

test("the stamps' last day shows once it is near, and goes with the next stamp", async ({
  page,
  launchAt,
}) => {
  const { server, moveTo } = await launchAt('2026-01-10T18:00:00Z');
  const shop = await Shop.register(server);
  await shop.call('PATCH', '/program', { expiryMonths: 3 });
  const ana = await shop.enrol('Ana', { stamps: 4 });
  await page.goto(`${server.url}/view/${shop.slug}#c=${ana.id}`);
  await expect(link(page, TERMS)).toBeVisible();
  await expect(page.getByText('valen hasta')).toBeHidden();

  await moveTo('2026-04-01T18:00:00Z');
  await page.reload();
  await expectTexts(page, 'Tus sellos valen hasta el 10 abr 2026.');
  await shop.stamp(ana, 1);
  await expectStamps(page, 5);
  await expect(page.getByText('valen hasta')).toBeHidden();
});
