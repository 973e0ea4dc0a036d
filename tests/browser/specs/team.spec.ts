import { freshEmail, PASSWORD, Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { button, expectTexts, field, fill, heading, itemsOf, link, row } from '../support/screen';

test('a cashier invited by e-mail works the counter and nothing else', async ({
  page,
  shop,
  server,
}) => {
  const email = freshEmail();
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/equipo');
  await fill(page, { 'Email (Opcional)': email }, 'Crear Invitación');
  await button(page, 'Listo').click();
  await expect(page.getByRole('region', { name: 'Invitaciones pendientes' })).toContainText(email);

  await page.context().clearCookies();
  await page.goto(await server.linkMailedTo(email));
  await expect(heading(page, 'Únete a Café Luna')).toBeVisible();
  await expect(field(page, 'Email')).toHaveValue(email);
  await fill(page, { 'Tu Nombre': 'Lupita', Contraseña: PASSWORD }, 'Aceptar Invitación');
  await expect(page).toHaveURL('/app/caja');
  await link(page, 'Dashboard').click();
  await button(row(page, 'Ana'), 'Sello').click();
  await expectTexts(page, '1 de 10', 'Cajero · Lupita');
  await expect(link(page, 'Editar a Ana')).toBeHidden();
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText([
    'Dashboard',
    'Caja',
    'Ajustes',
  ]);
  await link(page, 'Nuevo Cliente').click();
  await expect(page.getByRole('textbox')).toHaveCount(3);
  await page.goto('/app/tarjeta');
  await expect(page).toHaveURL('/app/caja');
});

test('an owner who audits another business joins with their own password and switches', async ({
  page,
  shop,
  server,
}) => {
  const other = await Shop.register(server, 'Barbería Sol');
  await other.enrol('Beto');
  await shop.owner.visit(page, '/app/equipo');
  await page.getByRole('radio', { name: 'Auditor' }).check();
  await button(page, 'Crear Invitación').click();
  await page.goto(await field(page, 'Enlace de invitación').inputValue());

  await fill(
    page,
    { 'Tu Nombre': 'Sol', Email: other.owner.email, Contraseña: 'no es la suya' },
    'Aceptar Invitación',
  );
  await expectTexts(
    page,
    'Este email ya tiene una cuenta. Escribe la contraseña que usas en ella.',
  );
  await fill(page, { Contraseña: PASSWORD }, 'Aceptar Invitación');
  await expect(page).toHaveURL('/app/auditoria');

  await field(page, 'Cambiar de negocio').selectOption({ label: 'Barbería Sol' });
  await expect(row(page, 'Beto')).toBeVisible();
  await page.reload();
  await expect(row(page, 'Beto')).toBeVisible();
});

test('a removed cashier is shut out, and history still names them', async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  const cashier = await shop.hire('cashier', 'Lupita');
  await cashier.call('POST', `/businesses/${shop.id}/customers/${id}/stamps`, {});
  await shop.owner.visit(page, '/app/equipo');
  await button(page, 'Quitar a Lupita').click();
  await button(page, 'Sí, quitar del equipo').click();
  await expectTexts(page, 'Lupita ya no es parte del equipo.');
  await expect(button(page, 'Quitar a Lupita')).toBeHidden();

  await page.goto(`/app/historial/${id}`);
  await expect(itemsOf(page, 'Movimientos').first()).toContainText('Lupita (cajero)');
  await cashier.visit(page, '/app/dashboard');
  await expect(page).toHaveURL('/login');
});

test('a cancelled invitation no longer opens', async ({ page, shop }) => {
  const code = await shop.invite('cashier');
  await shop.owner.visit(page, '/app/equipo');
  await button(page, 'Cancelar invitación').click();
  await expectTexts(page, 'No hay invitaciones por aceptar.');
  await page.goto(`/invitacion#codigo=${code}`);
  await expect(heading(page, 'Esta invitación ya no es válida')).toBeVisible();
});
