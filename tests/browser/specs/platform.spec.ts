import { BILLING_CLOCK } from '../../../web/src/features/admin/renewal';
import { addDays, todayOn } from '../../../web/src/shared/format/days';
import { Account, Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  comeBackTo,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  row,
} from '../support/screen';

const PAYMENT_LINK = 'https://pagos.example.com/lealtad';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('an operator bills a plan, is reminded of backups, and sees who did what', async ({
  page,
  launchServer,
}) => {
  test.slow();
  const server = await launchServer('--payment-link', PAYMENT_LINK, '--no-rate-limits');
  const admin = await Account.admin(server, 'ana@example.com');
  const other = await Account.admin(server, 'beto@example.com');
  const shop = await Shop.register(server);
  const idle = await Shop.register(server, 'Café Quieto');
  const cashier = await shop.hire('cashier', 'Lupita');
  await shop.enrol('Ana');
  await other.call('PUT', `/admin/businesses/${shop.id}/plan`, {
    plan: 'Pro',
    paidUntil: '2020-01-31',
  });
  await shop.catchUp();
  await idle.catchUp();
  const reminder = page.getByText(/Tu plan Pro est.* pagado hasta/);

  await test.step('only the owner hears that it is overdue, and not at the till', async () => {
    await cashier.visit(page, '/app/dashboard');
    await expect(row(page, 'Ana')).toBeVisible();
    await expect(reminder).toBeHidden();
    await shop.owner.visit(page, '/app/dashboard');
    await expect(reminder).toContainText('estaba pagado hasta el 31 ene 2020');
    await expect(link(page, 'Pagar mi plan')).toHaveAttribute('href', PAYMENT_LINK);
    await link(page, 'Caja').click();
    await expect(button(page, 'Escanear QR')).toBeVisible();
    await expect(reminder).toBeHidden();
  });

  await test.step('the admin finds it and renews it', async () => {
    await admin.visit(page, '/admin/dashboard');
    await expectTexts(page, 'No hay ningún respaldo registrado.');
    await expect(row(page, 'Café Luna')).toContainText('Activo hace menos de una hora');
    await expect(row(page, 'Café Quieto')).toContainText('Sin actividad');
    await page.getByLabel('Solo con pago vencido (1)').check();
    await expect(row(page, 'Café Quieto')).toBeHidden();
    await button(page, 'Venció el 31 ene 2020: Café Luna').click();
    await fill(page, { 'Pagado hasta': '' }, 'Guardar');
    await expectTexts(page, 'Elige una fecha.');
    await fill(page, { 'Pagado hasta': '2090-01-31' }, 'Un mes más');
    await button(page, 'Un año más').click();
    await expect(field(page, 'Pagado hasta')).toHaveValue('2091-02-28');
    const elsewhere = { plan: 'Pro', paidUntil: '2021-05-05' };
    await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, elsewhere);
    await button(page, 'Guardar').click();
    await expectTexts(page, 'Ahora está pagado hasta el 5 may 2021.');
    await button(page, 'Guardar la mía').click();
    await expectTexts(page, 'Fecha de pago guardada.', 'Ningún negocio con pago vencido');
  });

  await test.step('the reminder is back in the last week, and goes with the date', async () => {
    await shop.owner.visit(page, '/app/ajustes');
    await expect(reminder).toContainText('está pagado hasta el 28 feb 2091');
    await link(page, 'Dashboard').click();
    await expect(row(page, 'Ana')).toBeVisible();
    await expect(reminder).toBeHidden();
    const paidUntil = addDays(todayOn(BILLING_CLOCK), 3);
    await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, { plan: 'Pro', paidUntil });
    await expect(reminder).toContainText('está pagado hasta');
    await shop.catchUp();
    await admin.visit(page, '/admin/dashboard');
    await row(page, 'Café Luna').getByRole('combobox').selectOption('Gratis');
    await expect(page.getByText(/Se borra su fecha de pago/)).toBeVisible();
    await button(page, 'Cancelar').click();
    await page.getByRole('button', { name: /^Hasta el/ }).click();
    await button(page, 'Sin fecha').click();
    await field(page, 'Pagado hasta').pressSequentially('1503');
    await button(page, 'Guardar').click();
    await expectTexts(page, 'Elige una fecha.');
    await button(page, 'Sin fecha').click();
    await button(page, 'Guardar').click();
    await expect(button(page, 'Anotar pago: Café Luna')).toBeVisible();
  });

  await test.step('a date for a business that has gone to Gratis meanwhile is turned down', async () => {
    await other.call('PUT', `/admin/businesses/${idle.id}/plan`, { plan: 'Pro' });
    await idle.catchUp();
    await comeBackTo(page);
    await button(page, 'Anotar pago: Café Quieto').click();
    await other.call('PUT', `/admin/businesses/${idle.id}/plan`, { plan: 'Gratis' });
    await fill(page, { 'Pagado hasta': '2090-01-31' }, 'Guardar');
    await expect(page.getByText('Café Quieto pasó al plan Gratis mientras tanto')).toBeVisible();
  });

  await test.step('a backup is good for two days', async () => {
    await server.run('backup', test.info().outputPath('lealtad.dump'));
    await page.reload();
    await expectTexts(page, 'Último respaldo: hace menos de una hora.');
    await page.clock.setFixedTime(Date.now() + 49 * 3_600_000);
    await page.reload();
    await expectTexts(page, 'El último respaldo fue hace 2 días.');
  });

  await test.step("a deleted business is found by its card's address", async () => {
    await link(page, 'Actividad').click();
    const entries = itemsOf(page, 'Actividad');
    await expect(entries.filter({ hasText: 'Se registró un administrador' })).toHaveCount(2);
    await fill(page, { 'Dirección de la tarjeta': `${server.url}/view/${shop.slug}` });
    await expect(entries.last()).toContainText(/El plan cambió a Pro.*beto@example.com/);
    await expect(entries.first()).toContainText(/sin fecha de pago.*Café Luna.*ana@example.com/);
    await other.call('DELETE', `/admin/businesses/${shop.id}`);
    await comeBackTo(page);
    await expect(entries).toHaveText([/Se eliminó un negocio.*Tenía \d+ eventos.*beto@/]);
    await fill(page, { 'Dirección de la tarjeta': 'otro-cafe' });
    await expectTexts(page, 'No hay nada sobre «otro-cafe»');
  });

  await test.step('an admin who leaves takes her invitations with her', async () => {
    await link(page, 'Admins').click();
    await button(page, 'Invitar administrador').click();
    await button(page, 'Listo').click();
    await expect(itemsOf(page, 'Invitaciones').filter({ hasText: 'La creó ana@' })).toBeVisible();
    const { items } = await admin.call('GET', '/admin/invitations');
    const mine = items.find(({ issuedBy }) => issuedBy === admin.email);
    await other.call('DELETE', `/admin/invitations/${mine.id}`);
    await button(
      itemsOf(page, 'Invitaciones').filter({ hasText: 'La creó ana@' }),
      'Revocar',
    ).click();
    await expect(page.getByText('Ya se usó, venció o se revocó.')).toBeVisible();
    await admin.call('POST', '/admin/invitations', {});
    await button(page, 'Quitar a ana@example.com').click();
    await button(page, 'Sí, quitar').click();
    await expect(heading(page, 'Portal de Administración')).toBeVisible();
    await other.visit(page, '/admin/administradores');
    await expect(itemsOf(page, 'Administradores')).toHaveText([/beto@example.com \(tú\)/]);
    await expect(page.getByText('Cargando...')).toBeHidden();
    await expect(page.getByText('La creó ana@').or(page.getByText('Quitar'))).toHaveCount(0);
  });
});

test('the admin is told why there is no certificate', async ({ page, launchServer, receiver }) => {
  // The receiver speaks no TLS, so an order from it fails.
  const server = await launchServer(
    ...['--domain', 'sellos.example.com', '--acme-directory', `https://${receiver.host}/directory`],
    ...['--https-listen', '127.0.0.1:0', '--http-listen', '127.0.0.1:0'],
  );
  const admin = await Account.admin(server);
  await expect.poll(() => server.sql('select failures_in_a_row from certificates')).toBe('1');
  await admin.visit(page, '/admin/dashboard');
  await expectTexts(page, 'No se pudo obtener el certificado de sellos.example.com.');
  await expect(page.getByRole('alert')).toContainText(
    await server.sql('select last_error from certificates'),
  );

  await server.sql("update certificates set expires_at = '2090-03-05 12:00Z'");
  await comeBackTo(page);
  await expect(page.getByRole('alert')).toContainText(/renovar.*en uso vence el 5 mar 2090/);
  await server.sql('update certificates set last_error = null');
  await comeBackTo(page);
  await expect(page.getByText('se renueva solo, y vence el 5 mar 2090')).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});
