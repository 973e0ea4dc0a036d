import type { CreatedApiKey, Customer } from '../../../web/src/shared/api/types';
import { HOURS, setShopHour } from '../support/clock';
import { expect, test } from '../support/fixtures';
import {
  addWebhook,
  callWithKey,
  createKey,
  INTEGRATIONS,
  keysOf,
  webhooksOf,
} from '../support/integrations';
import { addBranch } from '../support/pairedTill';
import {
  button,
  comeBackTo,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  stored,
  whileOffline,
} from '../support/screen';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('what an owner copies makes a sale, which history tells by the key, until it is revoked', async ({
  page,
  shop,
  server,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  async function copied(label: string): Promise<string> {
    const read = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
    await page.evaluate(() => navigator.clipboard.writeText(''));
    await button(page, label).click();
    await expect.poll(read).not.toBe('');
    return read();
  }
  const visit = (path: string): Promise<unknown> => page.goto(server.loopbackUrl + path);
  await shop.owner.visit(page, '/app/ajustes', server.loopbackUrl);
  await link(page, 'Integraciones').click();
  expect(await copied('Copiar dirección')).toBe(`${server.url}/api/v1`);
  expect(await copied('Copiar ID')).toBe(shop.id);

  await button(page, 'Nueva clave').click();
  await expect(field(page, 'Sucursal')).toBeHidden();
  await button(page, 'Crear clave').click();
  await expectTexts(page, 'El nombre de la clave es requerido.');
  await addBranch(shop, 'Centro');
  await field(page, 'Sucursal').selectOption('Centro');
  await fill(page, { 'Nombre de la clave': 'Mostrador' }, 'Crear clave');
  const key = await copied('Copiar clave');
  expect(await stored(page)).not.toContain(key);
  await button(page, 'Ya la guardé').click();
  await expect(page.getByText(key)).toBeHidden();
  const keyRow = itemsOf(page, 'Claves de API');
  await expect(keyRow).toContainText(
    `Mostrador · Centro Atender · termina en ${key.slice(-4)} Aún no se ha usado`,
  );

  const sale = { orderId: 'A-1', phone: '5512345678', name: 'Ana', quantity: 2 };
  const answer = await callWithKey(shop, key, '/sales', sale);
  const { customer }: { customer: Customer } = await answer.json();
  await expect(keyRow).toContainText('Último uso:');
  await visit(`/app/historial/${customer.id}`);
  const movements = itemsOf(page, 'Movimientos');
  await expect(movements.first()).toHaveText(
    /Recibió 2 sellos.*Mostrador \(clave de API\).*«Centro».*Deshacer/,
  );
  await callWithKey(shop, key, '/sales/A-1/refund', {});
  await expect(movements).toHaveText([
    /Devolución de una compra: 2 sellos menos.*Mostrador \(clave de API\).*Deshace los sellos/,
    /Recibió 2 sellos.*Deshecho/,
    /Estrenó su tarjeta.*Mostrador \(clave de API\)/,
  ]);
  await expect(button(page, 'Deshacer')).toHaveCount(0);

  await visit(INTEGRATIONS);
  await button(page, 'Revocar Mostrador').click();
  await button(page, 'Sí, revocar').click();
  await expect(keyRow).toHaveCount(0);
  expect((await callWithKey(shop, key, '/sales', sale)).status).toBe(401);

  await visit('/app/auditoria');
  const events = itemsOf(page, 'Eventos');
  await expect(events.first()).toContainText('Se revocó la clave de API «Mostrador»');
  await field(page, 'Tipo').selectOption('Clave de API creada');
  await expect(events).toHaveText([/Se creó la clave de API «Mostrador».*atender.*«Centro»/]);
  await field(page, 'Tipo').selectOption('Todos');
  await field(page, 'Quién lo hizo').selectOption('Clave de API');
  await expect(events).toHaveText([/Devolución/, /Recibió 2 sellos/, /Estrenó/]);

  await visit(await shop.keyedPath(customer));
  await button(page, 'Tus movimientos').click();
  await expect(itemsOf(page, 'Tus movimientos')).toHaveText([
    /Devolución de una compra.*−2/,
    /Visita \(se deshizo\)/,
  ]);
});

test('an owner can tell which key a revocation or a closed branch stops', async ({
  page,
  shop,
}) => {
  const { id: branchId } = await addBranch(shop, 'Centro');
  await addBranch(shop, 'Norte');
  const bound = { name: 'Mostrador', access: 'serve', branchId };
  const { key } = await shop.call<CreatedApiKey>('POST', '/api-keys', bound);
  const namesake = await createKey(shop, 'Mostrador');
  await shop.call('POST', '/api-keys', { name: 'Contador', access: 'read', branchId });
  const dialog = page.getByRole('dialog');

  await shop.owner.visit(page, '/app/sucursales');
  await button(page, 'Cerrar Centro').click();
  await expect(dialog).toContainText('Sus claves de API también dejan de dar sellos: Mostrador.');
  await button(page, 'Sí, cerrarla').click();
  await expect(button(page, 'Reabrir Centro')).toBeVisible();
  await button(page, 'Cerrar Norte').click();
  await expect(dialog).not.toContainText('claves');
  const sale = { orderId: 'A-1', phone: '5512345678', name: 'Ana' };
  expect((await callWithKey(shop, key, '/sales', sale)).status).toBe(409);

  await page.goto(INTEGRATIONS);
  const rows = itemsOf(page, 'Claves de API');
  await expect(rows.filter({ hasText: 'Sucursal cerrada' })).toHaveText([/Mostrador · Centro/]);
  await button(rows.nth(1), 'Revocar Mostrador').click();
  await expect(dialog).toContainText(`Termina en ${namesake.key.slice(-4)} · Aún no se ha usado`);
});

test('the password in a webhook’s address shows only while it is edited', async ({
  page,
  shop,
  receiver,
}) => {
  const url = receiver.url('/para/a@b').replace('//', '//n8n:muy-secreta@');
  const shown = `http://•••@${receiver.host}/para/a@b`;
  await addWebhook(shop, url);
  await shop.owner.visit(page, INTEGRATIONS);
  await page.getByRole('link', { name: shown }).click();
  await expect(heading(page, 'Entregas')).toBeVisible();
  await expectTexts(page, shown);
  await expect(page.locator('body')).not.toContainText('muy-secreta');
  await button(page, 'Editar el webhook').click();
  await expect(field(page, 'Dirección')).toHaveValue(url);
});

test('a key whose answer is lost is made once, and shown after a reload on another page', async ({
  page,
  shop,
  server,
}) => {
  const create = async (): Promise<void> => {
    await button(page, 'Nueva clave').click();
    await page.getByRole('radio', { name: 'Consultar' }).check();
    await fill(page, { 'Nombre de la clave': 'Contador' }, 'Crear clave');
  };
  await shop.owner.visit(page, INTEGRATIONS);
  await expect(page.getByText('Aún no tienes ninguna.')).toBeVisible();
  await whileOffline(page, async () => {
    await create();
    await expectTexts(page, 'No se pudo crear la clave.');
    await button(page, 'Cancelar').click();
  });

  await loseAnswer(page, server, '**/api-keys');
  await create();
  await expect(page.getByText('Comprobando si se completó el alta de la clave')).toBeVisible();
  await button(page, 'Cancelar').click();
  await create();
  await expectTexts(page, 'Aún comprobamos si se completó el intento anterior.');
  await page.goto('/app/ajustes');
  await expect(heading(page, 'Ajustes')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });

  const key = await field(page, 'Clave de API').innerText();
  expect((await callWithKey(shop, key, '/feed')).status).toBe(200);
  expect(await keysOf(shop)).toMatchObject([{ name: 'Contador', access: 'read' }]);
  expect(await stored(page)).not.toContain(key);

  // This page is on plain HTTP, which has no clipboard API.
  await button(page, 'Copiar clave').click();
  await button(page, 'Ya la guardé').click();
  await page.goto('/app/dashboard');
  await field(page, 'Buscar cliente').press('ControlOrMeta+V');
  await expect(field(page, 'Buscar cliente')).toHaveValue(key);
});

test('a webhook is sent its types, and the owner sees a failure, its retry and a resend', async ({
  page,
  shop,
  receiver,
}) => {
  await shop.owner.visit(page, INTEGRATIONS);
  await button(page, 'Agregar webhook').click();
  await field(page, 'Solo algunos').check();
  await fill(page, { Dirección: 'mi sistema' }, 'Agregar');
  await expectTexts(page, 'Elige al menos un evento.');
  await page.getByRole('checkbox', { name: 'Sellos dados' }).check();
  await button(page, 'Agregar').click();
  await expectTexts(page, 'Usa una dirección pública que empiece con https://.');
  await fill(page, { Dirección: receiver.url() }, 'Agregar');
  const secret = await field(page, 'Secreto').innerText();
  await button(page, 'Ya lo guardé').click();
  await page.getByRole('link', { name: `${receiver.url()} Encendido Sellos dados` }).click();
  await expectTexts(page, 'Aún no se le ha enviado nada.');

  receiver.status = 302;
  await button(page, 'Enviar prueba').click();
  await expect(page.getByText('La prueba falló. Respondió 302, una redirección')).toBeVisible();
  receiver.status = 500;
  const ana = await shop.enrol('Ana', { stamps: 3 });
  await expect.poll(() => receiver.types()).toContain('stamps.added');
  await comeBackTo(page);
  const deliveries = itemsOf(page, 'Entregas');
  await expect(deliveries).toHaveText([
    /Sellos dados.*Respondió 500.*Se reintentará/,
    /Prueba.*Falló/,
  ]);
  await expect(page.getByText('Tiene fallas desde el')).toBeVisible();
  const stamps = deliveries.first();
  await stamps.getByRole('button').click();
  await expect(stamps).toContainText(/Próximo intento: \d/);
  const shown = JSON.parse(await stamps.locator('pre').innerText());
  expect(shown).toEqual(JSON.parse(receiver.received[1]?.body ?? ''));
  expect(shown.data).toMatchObject({ customerId: ana.id, quantity: 3 });

  receiver.status = 204;
  await button(stamps, 'Reenviar').click();
  await expect(stamps).toContainText(/Entregado.*Respondió 204/);
  await expect(stamps).not.toContainText('Próximo intento');
  await expect(page.getByText('Tiene fallas desde el')).toBeHidden();
  expect(receiver.isLatestSignedWith(secret)).toBe(true);

  await button(page, 'Editar el webhook').click();
  await expect(page.getByRole('checkbox', { checked: true })).toHaveAccessibleName(/Sellos dados/);
  await field(page, 'Todos').check();
  await button(page, 'Guardar').click();
  await expectTexts(page, 'Todos los eventos');
  await shop.enrol('Beto');
  await expect(deliveries.first()).toContainText(/Cliente registrado.*Entregado/);

  await page.goto('/app/auditoria');
  await expectTexts(page, 'Se agregó un webhook', 'Se editó un webhook');
});

test('a webhook that is switched off unasked is on the dashboard until the owner decides', async ({
  page,
  shop,
  receiver,
}) => {
  await setShopHour(shop, HOURS.open);
  const notice = page.getByText('1 webhook se apagó');
  const { id } = await addWebhook(shop, receiver.url());
  async function letItGo(): Promise<void> {
    receiver.status = 410;
    await shop.call('POST', `/webhooks/${id}/tests`);
    await expect.poll(() => webhooksOf(shop)).toMatchObject([{ offReason: 'gone' }]);
    await shop.owner.visit(page, '/app/dashboard');
    await notice.getByRole('link').click();
    await page.getByRole('link', { name: 'respondió que ya no existe' }).click();
    await expect(page.getByRole('switch')).not.toBeChecked();
    await expect(button(page, 'Enviar prueba')).toBeHidden();
  }

  await letItGo();
  receiver.status = 200;
  await page.getByRole('switch').click();
  await button(page, 'Enviar prueba').click();
  await expectTexts(page, 'La prueba llegó. Respondió 200.');

  await shop.call('PATCH', `/webhooks/${id}`, { types: ['reward.ready'] });
  await shop.enrol('Ana');
  await letItGo();
  await button(page, 'Dejarlo apagado').click();
  await expectTexts(page, 'Se apagó a propósito.');
  await link(page, 'Dashboard').click();
  await expect(page.getByRole('region', { name: 'Hoy' })).toContainText('1 nuevo');
  await expect(notice).toBeHidden();

  await page.goBack();
  await shop.call('DELETE', `/webhooks/${id}`);
  await expect(heading(page, 'Este webhook ya no existe.')).toBeVisible();
});

test('a partner has Integraciones and a cashier does not, and removal offers to revoke what they made', async ({
  page,
  shop,
  receiver,
}) => {
  const marisol = await shop.hire('partner', 'Marisol');
  const pedro = await shop.hire('partner', 'Pedro');
  const lupita = await shop.hire('cashier', 'Lupita');
  const path = `/businesses/${shop.id}`;
  await createKey(shop, 'Mostrador');
  await pedro.call('POST', `${path}/api-keys`, { name: 'De Pedro', access: 'read' });
  await marisol.call('POST', `${path}/webhooks`, { url: receiver.url() });
  const hers = { name: 'De Marisol', access: 'manage' };
  const { key } = await marisol.call<CreatedApiKey>('POST', `${path}/api-keys`, hers);
  await callWithKey(shop, key, '/webhooks', { url: receiver.url('/de-la-clave') });

  await lupita.visit(page, INTEGRATIONS);
  await expect(page).not.toHaveURL(INTEGRATIONS);
  await marisol.visit(page, INTEGRATIONS);
  await button(page, 'Revocar De Marisol').click();
  await expectTexts(page, `También se apagan los webhooks que creó: ${receiver.host}.`);

  await shop.owner.visit(page, '/app/equipo');
  const offer = page.getByRole('checkbox', { name: 'Revocar también' });
  await button(page, 'Quitar a Pedro').click();
  await expect(offer).toHaveAccessibleName(/creó: De Pedro$/);
  await button(page, 'Sí, quitar del equipo').click();
  await button(page, 'Quitar a Lupita').click();
  await expect(page.getByRole('dialog')).not.toContainText('Revocar');
  await button(page, 'Cancelar').click();
  await button(page, 'Quitar a Marisol').click();
  await expect(offer).toHaveAccessibleName(new RegExp(`creó: De Marisol, ${receiver.host}$`));
  await offer.check();
  await button(page, 'Sí, quitar del equipo').click();
  await expectTexts(page, 'Marisol ya no es parte del equipo.');

  await page.goto(INTEGRATIONS);
  await expect(itemsOf(page, 'Claves de API')).toHaveText([/Mostrador/, /De Pedro/]);
  await expect(itemsOf(page, 'Webhooks')).toHaveText([/de-la-clave.*se revocó la clave de API/]);
});
