import type { Page } from '@playwright/test';
import { Shop } from '../support/accounts';
import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import { NOTICES_ON } from '../support/ownCard';
import { addBranch } from '../support/pairedTill';
import {
  catchChats,
  contactRow,
  enrolWilling,
  mark,
  promotionsOf,
  startPromotion,
} from '../support/promotions';
import {
  button,
  expectTexts,
  field,
  figure,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  PHONE,
} from '../support/screen';
import { stampAs } from '../support/team';

async function previewOf(page: Page): Promise<string> {
  return page.getByRole('figure', { name: 'Vista previa del aviso' }).locator('p').innerText();
}

test('a promotion is previewed, sent by push and by WhatsApp, and followed up', async ({
  page,
  shop,
  server,
  pushService,
}) => {
  await setShopHour(shop, HOURS.open);
  const chats = await catchChats(page);
  const maria = await enrolWilling(shop, 'María Gómez');
  await pushService.connect();
  await page.goto(server.loopbackUrl + (await shop.keyedPath(await enrolWilling(shop, 'Beto'))));
  await button(page, 'Activar avisos').click();
  await page.getByText(NOTICES_ON).waitFor({ timeout: 30_000 });
  await shop.enrol('Caro');
  await page.setViewportSize(PHONE);
  await shop.owner.visit(page, '/app/mensajes');
  await expectTexts(page, 'Aún no has enviado ninguna');
  await link(page, 'Nueva promoción').click();
  await expect(button(page, 'Revisar y enviar')).toBeInViewport();
  await expect(field(page, 'Sucursal')).toBeHidden();
  await expectTexts(page, 'A 2 de 3 clientes', '1 no ha aceptado promociones.');

  await fill(page, { Mensaje: 'Hola, {Nombre}' }, 'Revisar y enviar');
  await expect(page.getByText('{Nombre} saldría tal cual')).toBeVisible();
  await fill(page, { Mensaje: '<b>2×1</b> & más para ' }, 'Poner su nombre');
  await page.keyboard.type(' y 1');
  await page.getByRole('checkbox', { name: 'Incluir un regalo' }).check();
  await fill(page, { Regalo: 'Un pan.', 'Días para usarlo': '10' });
  const preview = await previewOf(page);
  expect(preview).toMatch(
    /^<b>2×1<\/b> & más para María y 1\. Tu regalo: Un pan, hasta el \d+ de /,
  );
  await button(page, 'Revisar y enviar').click();
  await expect(page.getByRole('dialog')).toContainText(/¿Enviar a 2 clientes\?.*hasta 2 regalos/);
  await button(page, 'Cancelar').click();
  expect(await promotionsOf(shop)).toEqual([]);
  await button(page, 'Revisar y enviar').click();
  await button(page, 'Sí, enviar').click();

  await expect(figure(page, 'Avisos enviados')).toHaveText('1');
  expect(pushService.inbox.map((push) => JSON.parse(push))).toMatchObject([
    { title: 'Café Luna', body: preview.replace('María', 'Beto') },
  ]);
  await button(page, 'Ir a la lista').click();
  await expect(button(page, 'Escribir a María Gómez')).toBeInViewport();
  await button(page, 'Escribir a María Gómez').click();
  await expect.poll(() => chats.map(({ pathname }) => pathname)).toEqual([`/52${maria.phone}`]);
  expect(chats[0]?.searchParams.get('text')).toContain(preview);
  await expect(figure(page, 'Se les envió')).toHaveText('2');
  await expect(figure(page, 'Volvieron en 14 días')).toHaveText('0');

  const { gifts } = await shop.stamp(maria, 1);
  await shop.call('POST', `/customers/${maria.id}/redemptions`, { giftId: gifts[0]?.id });
  await expect(figure(page, 'Volvieron en 14 días')).toHaveText('1');
  await expect(figure(page, 'Usaron el regalo')).toHaveText('1');
  await expect(page.getByText('No sabemos si fue por el mensaje')).toBeVisible();
  await expect(page.getByText('No sabemos si se leyó')).toBeVisible();
  await link(page, 'Volver a Mensajes').click();
  await expect(itemsOf(page, 'Tus promociones')).toHaveText([/2 enviados.*Enviada/]);
  await link(page, 'Nueva promoción').click();
  await expectTexts(page, 'A 0 de 3 clientes', '2 ya recibieron una en los últimos 7 días.');

  await page.goto('/app/auditoria');
  await expectTexts(
    page,
    'Se inició una promoción',
    'Regala «Un pan.», que vale 10 días.',
    'Se le envió una promoción como aviso a su celular',
    'Se marcó que se le escribió por WhatsApp con una promoción',
  );
  await expect(page.getByText('Regalo de una promoción: «Un pan.»')).toHaveCount(2);
});

test('with nobody to reach it says how to get consent, and at night when it will go', async ({
  page,
  shop,
}) => {
  await setShopHour(shop, HOURS.closed);
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/mensajes');
  await expectTexts(page, 'Nadie ha aceptado promociones todavía.');
  await link(page, 'Nueva promoción').click();
  await fill(page, { Mensaje: 'Hoy hay 2×1' }, 'Revisar y enviar');
  await expectTexts(page, 'Ahora no le llegaría a nadie de este grupo.');

  await shop.call('PUT', `/customers/${ana.id}/consent`);
  await expectTexts(page, 'A 1 de 1 cliente');
  await button(page, 'Revisar y enviar').click();
  await expect(page.getByRole('dialog')).toContainText(/Esta espera al .*, 9:00/);
  await button(page, 'Sí, enviar').click();
  await expectTexts(page, 'Sale a las 9:00');
  await button(page, 'Detener').click();
  await button(page, 'Sí, detener').click();
  await expectTexts(page, 'Detenida');
  await expect(button(page, 'Detener')).toBeHidden();

  await page.goto(`/app/mensajes/${ana.id}`);
  await expect(heading(page, 'No encontramos esa promoción.')).toBeVisible();
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app/mensajes');
  await expect(page).toHaveURL('/app/caja');
});

test('a list in the insights leads a partner to its group, at its branch', async ({
  page,
  shop,
}) => {
  await setShopHour(shop, HOURS.open);
  const { id: centro } = await addBranch(shop, 'Centro');
  const { id: norte } = await addBranch(shop, 'Norte');
  for (const [name, quantity, branchId] of [
    ['Ana', 9, centro],
    ['Beto', 9, norte],
    ['Caro', 2, centro],
  ] as const)
    await stampAs(shop.owner, shop, await enrolWilling(shop, name), { quantity, branchId });
  await (await shop.hire('partner', 'Marisol')).visit(page, '/app/metricas');
  await field(page, 'Sucursal').selectOption('Centro');
  await page.getByRole('tab', { name: 'A quién buscar' }).click();
  await link(page, 'Escribirle a este grupo').click();
  await expectTexts(page, 'A 1 de 1 cliente');
  await fill(page, { Mensaje: 'Ya casi' }, 'Revisar y enviar');
  await button(page, 'Sí, enviar').click();
  await expect(
    page.getByText('a 1 o 2 sellos de su recompensa, de la sucursal «Centro»'),
  ).toBeVisible();
  await expect(itemsOf(page, 'Por escribir')).toHaveText([/Ana/]);
});

test('a lost answer sends no second promotion, after a reload or after giving up', async ({
  page,
  shop,
  server,
}) => {
  await setShopHour(shop, HOURS.open);
  await enrolWilling(shop, 'Ana');
  await shop.owner.visit(page, '/app/mensajes?escribir=all');
  await loseAnswer(page, server, /\/promotions$/);
  await fill(page, { Mensaje: 'Hoy hay 2×1' }, 'Revisar y enviar');
  await button(page, 'Sí, enviar').click();
  await button(page, 'Dejar de esperar').waitFor();
  await page.reload();
  await fill(page, { Mensaje: 'Hoy hay 2×1' }, 'Revisar y enviar');
  await button(page, 'Enviar otra vez').click();
  await expectTexts(page, 'Aún comprobamos si se completó el intento anterior.');

  await button(page, 'Dejar de esperar').click();
  await expectTexts(page, 'No sabemos si se completó el envío de tu promoción.');
  await button(page, 'Revisar y enviar').click();
  await expect(page.getByRole('dialog')).toContainText('Ya creaste esta misma promoción');
  await expect(button(page, 'Sí, enviar')).toBeHidden();
  expect(await promotionsOf(shop)).toHaveLength(1);
});

test('the win-back is turned on, finds who is away, is changed and is turned off', async ({
  page,
  launchAt,
}) => {
  const { server, moveTo } = await launchAt('2026-01-10T18:00:00Z');
  const shop = await Shop.register(server);
  const ana = await enrolWilling(shop, 'Ana', 1);
  const beto = await enrolWilling(shop, 'Beto', 1);
  const caro = await enrolWilling(shop, 'Caro', 9);
  await moveTo('2026-02-02T18:00:00Z');
  const oneOff = await startPromotion(shop, { audience: 'closeToReward' });
  await mark(shop, oneOff, caro);
  await shop.owner.visit(page, '/app/mensajes');
  await link(page, 'Preparar el mensaje').click();
  await expectTexts(page, 'Hoy no hay nadie en este grupo.');
  await fill(page, { 'Días sin venir': '3', Mensaje: 'Te extrañamos' }, 'Activar');
  await expectTexts(page, 'Escribe un número de días, de 7 a 365.');
  await page.getByRole('checkbox', { name: 'Incluir un regalo' }).check();
  await fill(page, { 'Días sin venir': '20', Regalo: 'Un café' }, 'Activar');
  await expect(page.getByRole('dialog')).toContainText('Empieza con 2 clientes');
  await button(page, 'Sí, activar').click();
  await expectTexts(
    page,
    'A quien cumpla 20 días sin venir, dile «Te extrañamos» y regálale «Un café», por 14 días.',
  );

  await catchChats(page);
  await link(page, 'Escribir a 2 clientes').click();
  await expectTexts(page, '1 cliente espera a que pasen 7 días desde su última promoción.');
  await button(page, 'Escribir a Ana').click();
  await expect(contactRow(page, 'Ana')).toContainText('Se marcó');
  await shop.stamp(beto, 1);
  await expect(button(page, 'Escribir a Beto')).toBeDisabled();

  await link(page, 'Volver a Mensajes').click();
  await link(page, 'Cambiar').click();
  await fill(page, { 'Días sin venir': '45' }, 'Guardar cambios');
  await button(page, 'Sí, cambiar').click();
  await expect(itemsOf(page, 'Tus promociones')).toHaveText([
    /45 días.*Activo/,
    /20 días.*Apagado/,
    /Enviada/,
  ]);
  await button(page, 'Apagar').click();
  await button(page, 'Sí, apagar').click();
  await link(page, 'Preparar el mensaje').click();
  await expect(field(page, 'Regalo')).toHaveValue('Un café');
  expect((await promotionsOf(shop)).map(({ state }) => state)).toEqual(['ended', 'ended', 'sent']);
  await page.goto(`${shop.owner.server.url}/app/historial/${ana.id}`);
  await expectTexts(page, 'Regalo por volver: «Un café»');
});
