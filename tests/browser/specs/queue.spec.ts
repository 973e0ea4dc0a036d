import type { Page } from '@playwright/test';
import type { Customer } from '../../../web/src/shared/api/types';
import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  expectStamps,
  expectTexts,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  signIn,
  whileOffline,
} from '../support/screen';
import { openTill, queueStamp, typePhone } from '../support/till';

const MISTYPED = '3399999999';

function expectEmptyQueue(page: Page): Promise<void> {
  return expect(heading(page, 'Sellos en este dispositivo')).toBeHidden();
}

test("an owner applies or discards a removed cashier's stamps, once, under both names", async ({
  page,
  shop,
  server,
}) => {
  const [ana, beto, caro] = [
    await shop.enrol('Ana'),
    await shop.enrol('Beto'),
    await shop.enrol('Caro'),
  ];
  const lupita = await shop.hire('cashier', 'Lupita');
  await openTill(page, lupita);
  await cut(page, 'POST /stamps');
  await loseAnswer(page, server, `**/${caro.id}/stamps`);
  for (const { phone } of [ana, beto, caro]) await queueStamp(page, phone);
  await shop.call('DELETE', `/members/${lupita.session.user.id}`);
  await expect(page.getByText('Este dispositivo guarda 3 sellos sin aplicar.')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });

  await signIn(page, shop.owner.email);
  await expect(heading(page, 'Caja')).toBeVisible();
  const stampOf = (name: string) => page.getByRole('listitem').filter({ hasText: name });
  for (const name of ['Ana', 'Caro']) {
    await button(stampOf(name), 'Aplicar').click();
    await expect(stampOf(name)).toBeHidden();
  }
  await button(stampOf('Beto'), 'Descartar').click();
  await button(page, 'Sí, descartar').click();
  await expectEmptyQueue(page);
  expect(await Promise.all([ana, beto, caro].map((each) => shop.stampsOf(each)))).toEqual([
    1, 0, 1,
  ]);
  await page.goto(`/app/historial/${ana.id}`);
  await expect(itemsOf(page, 'Movimientos').first()).toContainText(/Lo dio Lupita y lo aplicó \S+/);
});

for (const fate of ['never arrived', 'arrived'] as const) {
  test(`with Wi-Fi but no internet, a stamp that ${fate} and is undone ends undone`, async ({
    page,
    shop,
    server,
  }) => {
    const ana = await shop.enrol('Ana', { stamps: 2 });
    await openTill(page, await shop.hire('cashier', 'Lupita'));
    await typePhone(page, ana.phone);
    await expectStamps(page, 2);
    await (fate === 'arrived' ? loseAnswer(page, server, '**/stamps') : cut(page, 'POST /stamps'));
    await button(page, 'Dar sello').click();
    await button(page, 'Deshacer').click();
    await expectTexts(page, '1 corrección por enviar');

    await page.unrouteAll({ behavior: 'wait' });
    await page.reload();
    await expect(button(page, 'Escanear QR')).toBeVisible();
    await expectEmptyQueue(page);
    expect(await shop.stampsOf(ana)).toBe(2);
  });
}

test.describe('a stamp for a mistyped phone', () => {
  test.beforeEach(async ({ page, shop }) => {
    await shop.enrol('Ana', { phone: '3312345678' });
    await openTill(page, shop.owner);
    await whileOffline(page, () => queueStamp(page, MISTYPED));
  });

  const ways: Record<string, [holder: string, (page: Page) => Promise<void>]> = {
    'the card whose number is given': [
      'Ana',
      async (page) => {
        await button(page, 'Corregir el número').click();
        await fill(page, { 'Número de Teléfono': '3312345678' }, 'Buscar su tarjeta');
        await button(page, 'Sí, darle el sello').click();
      },
    ],
    'the card that an enrolment turns out to have': [
      'Ana',
      async (page) => {
        await button(page, 'Crear su tarjeta').click();
        await fill(
          page,
          { 'Nombre Completo': 'Ana', 'Número de Teléfono': '3312345678' },
          'Registrar',
        );
        await button(page, 'Sí, darle el sello').click();
      },
    ],
    'a new card with the right number': [
      'Beto',
      async (page) => {
        await button(page, 'Crear su tarjeta').click();
        await fill(
          page,
          { 'Nombre Completo': 'Beto', 'Número de Teléfono': '8112345678' },
          'Registrar',
        );
        await expectStamps(page, 1);
      },
    ],
  };

  for (const [way, [holder, correct]] of Object.entries(ways)) {
    test(`goes once to ${way}`, async ({ page, shop }) => {
      await correct(page);
      await expectEmptyQueue(page);
      const { items } = await shop.call<{ items: Customer[] }>('GET', '/customers');
      expect(items.filter(({ stamps }) => stamps > 0)).toMatchObject([{ name: holder, stamps: 1 }]);
    });
  }
});

test('a phone that a search behind the log misses is tried again, not refused', async ({
  page,
  shop,
  server,
}) => {
  await shop.call('GET', '/customers');
  await openTill(page, shop.owner);
  const resume = await server.stallProjection(shop.id, 'customer_card');
  const ana = await shop.enrol('Ana');
  const staleSearch = page.waitForResponse(
    (response) => response.url().includes('q=') && 'lealtad-stale' in response.headers(),
  );
  await whileOffline(page, () => queueStamp(page, ana.phone));
  await staleSearch;
  await resume();
  await expectTexts(page, '1 sello pendiente enviado.');
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('a refusal stays in view beside a success, on every page and into the next shift', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const memo = await shop.hire('cashier', 'Memo');
  await openTill(page, await shop.hire('cashier', 'Lupita'));
  await whileOffline(page, async () => {
    await queueStamp(page, MISTYPED);
    await queueStamp(page, ana.phone);
  });
  await expectTexts(page, '1 sello pendiente enviado.', '1 sello por revisar, aquí abajo');
  await link(page, 'Ajustes').click();
  await link(page, '1 sello por revisar en la Caja').click();

  await button(page, 'Cambiar de turno').click();
  await expect(page.getByText('Este dispositivo guarda 1 sello sin aplicar.')).toBeVisible();
  await signIn(page, memo.email);
  await expect(page.getByText('Lo dio Lupita. Ese teléfono no tiene tarjeta.')).toBeVisible();
});
