import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  expectLasts,
  expectTexts,
  field,
  fill,
  heading,
  hold,
  itemsOf,
  link,
  row,
  stopClock,
  whileOffline,
} from '../support/screen';
import { queueStamp } from '../support/till';

test('a new customer is validated, and the dashboard returns after 2 seconds', async ({
  page,
  shop,
}) => {
  const taken = await shop.enrol('José');
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Nuevo Cliente').click();
  await button(page, 'Registrar Cliente').click();
  await expectTexts(
    page,
    'El nombre del cliente es requerido.',
    'El número de teléfono es requerido.',
  );
  await fill(page, {
    'Nombre Completo': '<b>Ana</b>',
    'Número de Teléfono': '551234',
    'Email (Opcional)': 'ana',
  });
  await expectTexts(
    page,
    'Por favor, ingresa un número de teléfono válido de 10 dígitos.',
    'No es una dirección de email válida.',
  );
  await fill(
    page,
    { 'Número de Teléfono': `+52 ${taken.phone}`, 'Email (Opcional)': '' },
    'Registrar Cliente',
  );
  await expectTexts(page, 'Este número de teléfono ya está registrado.');

  await stopClock(page);
  await fill(page, { 'Número de Teléfono': '(33) 1234-5678' }, 'Registrar Cliente');
  await expectTexts(page, 'Cliente "<b>Ana</b>" registrado con éxito.');
  await expectLasts(page, page.getByText('Su tarjeta está lista.'), 2_000);
  await expect(row(page, '<b>Ana</b>')).toContainText(/33 1234 5678.*\d{4}-\d\d-\d\d/);
});

test('editing a customer keeps their stamps, and an e-mail can be taken off', async ({
  page,
  shop,
}) => {
  const { id } = await shop.enrol('Ana', { stamps: 5 });
  await shop.call('PATCH', `/customers/${id}`, { email: 'ana@example.com' });
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Editar a Ana').click();
  await expect(heading(page, 'Editar a Ana')).toBeVisible();
  await expect(field(page, 'Email (Opcional)')).toHaveValue('ana@example.com');

  await whileOffline(page, async () => {
    await fill(
      page,
      { 'Nombre Completo': 'Ana Luz', 'Número de Teléfono': '8112345678', 'Email (Opcional)': '' },
      'Guardar Cambios',
    );
    await expectTexts(page, 'No se pudo actualizar el cliente.');
  });
  const release = await hold(page, `/${id}`);
  await button(page, 'Guardar Cambios').click();
  await expect(button(page, 'Guardando...')).toBeDisabled();
  release();
  await expectTexts(page, 'Cliente actualizado con éxito.', 'Ana Luz', '81 1234 5678', '5 de 10');
  expect(await shop.call('GET', `/customers/${id}`)).toMatchObject({ email: null });
});

test('deleting a customer asks first, and their pages are gone afterwards', async ({
  page,
  shop,
}) => {
  const { id } = await shop.enrol('Ana');
  await shop.owner.visit(page, `/app/editar-cliente/${id}`);
  const openDialog = button(
    page.getByRole('region', { name: 'Zona de Peligro' }),
    'Eliminar Cliente',
  );
  const dialog = page.getByRole('dialog', { name: '¿Confirmar eliminación?' });
  await openDialog.click();
  await expect(dialog).toContainText(/permanente.*sellos.*historial anónimo/);
  await page.keyboard.press('Escape');
  await expect(openDialog).toBeFocused();

  await whileOffline(page, async () => {
    await openDialog.click();
    await button(dialog, 'Sí, eliminar cliente').click();
    await expectTexts(page, 'No se pudo eliminar al cliente.');
  });
  await openDialog.click();
  await button(dialog, 'Sí, eliminar cliente').click();
  await expectTexts(
    page,
    'Cliente "Ana" eliminado permanentemente.',
    'Aún no tienes clientes',
    '0 de 100 clientes',
  );

  for (const path of [
    `/app/historial/${id}`,
    `/view/${shop.slug}#c=${id}`,
    `/app/editar-cliente/${id}`,
  ]) {
    await page.goto(path);
    await expectTexts(page, 'Cliente no encontrado.');
  }
  await expect(page).toHaveURL('/app/dashboard');
});

test('a customer that fails to load sends the owner back to the dashboard', async ({
  page,
  shop,
}) => {
  const { id } = await shop.enrol('Ana');
  await cut(page, `GET /${id}`);
  await shop.owner.visit(page, `/app/editar-cliente/${id}`);
  await expectTexts(page, 'Error al cargar datos del cliente.');
  await expect(page).toHaveURL('/app/dashboard');
});

test('the history tells who did what, with the running balance', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { stamps: 9 });
  await shop.vote(ana, await shop.startSurvey(), 2);
  const cashier = await shop.hire('cashier', 'Lupita');
  await cashier.call('POST', `/businesses/${shop.id}/customers/${ana.id}/redemptions`, {});
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Historial de Ana').click();
  await expect(itemsOf(page, 'Movimientos')).toHaveText([
    /Canjeó 10 sellos por «Tu Recompensa».*Lupita \(cajero\).*−10 Saldo: 0/,
    /Recibió 1 sello por contestar la encuesta.*Cliente.*\+1 Saldo: 10/,
    /Votó por la opción 2.*Saldo: 9/,
    /Recibió 9 sellos.*dueño.*\+9 Saldo: 9/i,
    /Estrenó su tarjeta.*Saldo: 0/,
  ]);
});

test("times follow the business's time zone, not the device's", async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/ajustes');
  await expect(field(page, 'Zona Horaria')).toHaveValue('America/Mexico_City');
  await field(page, 'Zona Horaria').selectOption('America/Hermosillo');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Cambios guardados con éxito');

  await page.goto(`/app/historial/${id}`);
  const time = page.locator('time');
  const instant = new Date((await time.getAttribute('datetime')) ?? '');
  const sonoraHour = (instant.getUTCHours() + 24 - 7) % 12 || 12;
  await expect(time).toContainText(new RegExp(`\\s0?${sonoraHour}:\\d\\d`));
});

test('times are right in a browser that does not know the zone', async ({ page, shop }) => {
  // Chrome 90's table predates Ciudad Juárez's own zone, and Mexico City's last summer time.
  await page.addInitScript(() => {
    const refuseZones = <Format extends (...args: never[]) => unknown>(format: Format): Format =>
      new Proxy(format, {
        apply: (target, self, args) => Reflect.apply(target, self, known(args)),
        construct: (target, args) => Reflect.construct(target, known(args)),
      });
    const known = (args: { timeZone?: string }[]): unknown[] => {
      if (args[1]?.timeZone?.startsWith('America/')) throw new RangeError('Invalid time zone');
      return args;
    };
    Intl.DateTimeFormat = refuseZones(Intl.DateTimeFormat);
    Date.prototype.toLocaleString = refuseZones(Date.prototype.toLocaleString);
  });
  const timeZone = 'America/Ciudad_Juarez';
  await shop.call('PATCH', '', { timeZone });
  const ana = await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/ajustes');
  await expect(field(page, 'Zona Horaria')).toHaveAccessibleDescription(/Ahora mismo: \d/);
  await link(page, 'Caja').click();
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await whileOffline(page, () => queueStamp(page, ana.phone));

  await link(page, 'Auditoría').click();
  await expect(itemsOf(page, 'Eventos').first()).toContainText('Recibió 1 sello');
  const time = page.locator('time').first();
  const instant = new Date((await time.getAttribute('datetime')) ?? '');
  const reading = instant.toLocaleString('sv', { timeZone });
  await expect(time).toContainText(
    ` ${Number(reading.slice(11, 13)) % 12 || 12}:${reading.slice(14, 16)}`,
  );
  await page.getByRole('tab', { name: 'Reproducir' }).click();
  await fill(page, { 'Ir a un momento': '2020-07-01T12:00' });
  await expect(page.getByRole('heading', { name: /^Al 1 jul 2020, 12:00/ })).toBeVisible();
});

test('figures, dots, balances and dates read well on a phone', async ({ page, shop }) => {
  await shop.call('PATCH', '/card', { stampsPerReward: 12 });
  await shop.enrol('Ana', { stamps: 100 });
  await page.setViewportSize({ width: 390, height: 664 });
  await shop.owner.visit(page, '/app/dashboard');
  await expectTexts(page, '100 sellos', '8 recompensas');
  const dotTops = await page
    .locator('[data-filled]')
    .evaluateAll((dots) => dots.map((dot) => (dot as HTMLElement).offsetTop));
  expect(dotTops.filter((top) => top === dotTops[0])).toHaveLength(6);
  await link(page, 'Editar a Ana').click();
  await expect(page.getByText(/^Cliente desde el \d+ \w+ \d{4}\./)).toBeVisible();

  await page.goto('/app/metricas');
  const lineCount = await page.locator('dt:text-is("Recompensas")').evaluate((label) => {
    const range = document.createRange();
    range.selectNodeContents(label);
    return range.getClientRects().length;
  });
  expect(lineCount).toBe(1);
  await page.getByRole('tab', { name: 'A quién buscar' }).click();
  await page.getByRole('radio', { name: 'Tienen premio' }).check();
  await expect(itemsOf(page, 'Clientes')).toHaveText([/Última visita: \d+ \w+ \d{4}/]);
});
