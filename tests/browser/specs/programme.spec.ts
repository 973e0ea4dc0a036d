import type { Locator, Page } from '@playwright/test';
import { expect, test } from '../support/fixtures';
import { EVERY_RULE, ruleSwitch } from '../support/programme';
import {
  button,
  cut,
  deafen,
  expectTexts,
  field,
  fill,
  heading,
  hold,
  link,
  PHONE,
  row,
  whileOffline,
} from '../support/screen';

const SAVED = 'Cambios guardados con éxito';

function figuresOf(page: Page, label: string): Locator {
  return row(page, label).getByRole('cell');
}

test('every rule starts off, reads as a sentence and is saved at once', async ({ page, shop }) => {
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Programa').click();
  await expect(page.getByRole('switch', { checked: false })).toHaveCount(6);
  await expect(page.getByText('No hay visitas en estos 90 días')).toBeVisible();
  for (const control of await page.getByRole('switch').all()) await control.click();
  await fill(page, { 'Pesos por sello': '0.50' }, 'Guardar');
  await expect(field(page, 'Qué regalas')).toBeFocused();
  await expect(page.getByText('Escribe qué regalas.')).toHaveCount(3);
  await expect(page.getByText('Escribe un monto de $1 a $100,000')).toBeVisible();

  await field(page, 'Todo el día').uncheck();
  await field(page, 'sábado').check();
  await fill(page, {
    'Qué regalas': 'Un café',
    'Qué regalas de bienvenida': 'Una galleta',
    'Qué regalas de cumpleaños': 'Un pastel',
    'Pesos por sello': '$1,049.9',
    Hasta: '00:00',
  });
  await expectTexts(
    page,
    '«Un café» a los 5 sellos',
    'Doble sello los martes y sábados, de 16:00 a medianoche',
    'Un sello por cada $1,049.90 de compra',
  );
  await expect(page.getByText('ningún sello vence antes de 30 días')).toBeVisible();
  await field(page, 'Sellos para llenarla').selectOption('5');
  await expect(page.getByText('Este regalo queda en pausa')).toBeVisible();
  await button(page, 'Guardar').click();
  await expectTexts(page, SAVED, 'No hay cambios por guardar.');
  await expect(field(page, 'Hasta')).toHaveValue('00:00');
  expect(await shop.call('GET', '/program')).toMatchObject({
    stampsPerReward: 5,
    milestones: [{ stamps: 5, reward: 'Un café' }],
    bonuses: [{ weekdays: [2, 6], from: '16:00', multiplier: 2 }],
    centavosPerStamp: 104_990,
    welcomeGift: 'Una galleta',
    birthdayGift: 'Un pastel',
    expiryMonths: 12,
  });

  for (const control of await page.getByRole('switch').all()) await control.click();
  await button(page, 'Guardar').click();
  await expectTexts(page, 'No hay cambios por guardar.');
  expect(await shop.call('GET', '/program')).toMatchObject({
    milestones: [],
    bonuses: [],
    centavosPerStamp: null,
    welcomeGift: null,
    birthdayGift: null,
    expiryMonths: null,
  });
});

test('a clash is told in sentences, and a higher goal asks first', async ({ page, shop }) => {
  await shop.enrol('Ana', { stamps: 10 });
  await deafen(page);
  await shop.owner.visit(page, '/app/programa');
  await ruleSwitch(page, 'Días de más sellos').click();
  await field(page, 'Sellos para llenarla').selectOption('12');
  await shop.call('PATCH', '/program', { bonuses: [{ weekdays: [1], multiplier: 3 }] });
  await button(page, 'Guardar').click();
  await expect(page.getByText('1 cliente perdería una recompensa')).toBeVisible();
  await button(page, 'Sí, subir la meta').click();
  await expect(page.getByRole('dialog')).toContainText(
    'ahora dice «Triple sello los lunes», y tú pusiste «Doble sello los martes»',
  );
  await button(page, 'Guardar lo mío').click();
  await expectTexts(page, SAVED);
});

test('"¿Y si…?" follows the draft, never shows an older one and saves nothing', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana', { stamps: 7 });
  await shop.enrol('Beto', { stamps: 3 });
  const before = await shop.call('GET', '/program');
  await page.setViewportSize(PHONE);
  await shop.owner.visit(page, '/app/programa');
  await expectTexts(page, 'Tuviste 2 visitas. Cambia una regla para comparar.');
  await ruleSwitch(page, 'Regalo de bienvenida').click();
  await expect(figuresOf(page, 'Regalos')).toHaveText(['0', '2 +2']);

  const release = await hold(page, '/simulations');
  await field(page, 'Sellos para llenarla').selectOption('5');
  expect(await figuresOf(page, 'Regalos').allTextContents()).toEqual(['…', '…']);
  release();
  await button(page, '¿Y si…?').click();
  await expect(
    page.getByText('Con 2 visitas, habría habido 1 tarjeta llena más y 2 regalos más.'),
  ).toBeInViewport();
  await expect(figuresOf(page, 'Sellos dados')).toHaveText(['10', '10 igual']);

  await ruleSwitch(page, 'Sellos según la compra').click();
  await expect(page.getByText('Ninguna de estas visitas tiene monto anotado')).toBeVisible();
  await fill(page, { 'Pesos por sello': 'mucho' });
  await expect(page.getByText('Completa los días, las horas o el monto')).toBeVisible();
  await expect(page.getByRole('table')).toBeHidden();
  await button(page, 'Descartar').click();
  await expect(page.getByRole('switch', { checked: true })).toHaveCount(0);
  expect(await shop.call('GET', '/program')).toEqual(before);
});

test('"¿Y si…?" says when it cannot be worked out, and recovers', async ({ page, shop }) => {
  await cut(page, 'POST /simulations');
  await shop.owner.visit(page, '/app/programa');
  await expectTexts(page, 'No se pudo hacer la prueba.');
  await whileOffline(page, async () => {
    await expectTexts(page, 'Para probar tus reglas hace falta internet.');
    await field(page, 'Periodo').selectOption('365');
    await page.unrouteAll();
  });
  await expect(page.getByText('No hay visitas en estos 365 días')).toBeVisible();
});

test('the public conditions state the rules that are on, and no others', async ({ page, shop }) => {
  await page.goto(`/condiciones/${shop.slug}`);
  await expectTexts(page, 'Con las reglas de hoy, tus sellos no vencen.');
  await expect(heading(page, 'Regalos')).toBeHidden();

  await shop.call('PATCH', '/program', EVERY_RULE);
  await page.reload();
  await expectTexts(
    page,
    '«Un café» a los 6 sellos.',
    '«Una galleta» de bienvenida, en la primera visita.',
    '«Una rebanada de pastel» en el mes del cumpleaños.',
    'Doble sello los viernes y sábados, de 22:00 a 2:00 del día siguiente.',
    'Un sello por cada $50 de compra.',
    'Los sellos vencen tras 12 meses sin usar la tarjeta.',
  );
  await expect(page.getByText('Una taza')).toBeHidden();

  await page.goto('/condiciones/no-existe');
  await expect(heading(page, 'No se pudo encontrar el negocio.')).toBeVisible();
});
