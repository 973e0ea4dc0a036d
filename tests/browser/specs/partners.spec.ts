import type { Page, Till } from '../../../web/src/shared/api/types';
import { Account, freshEmail, PASSWORD } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  deafen,
  expectTexts,
  field,
  fill,
  heading,
  itemsOf,
  link,
  loseAnswer,
  PHONE,
  row,
  signIn,
} from '../support/screen';

test('a partner manages everything, but cannot touch the owner, transfer or close', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/equipo');
  await page.getByRole('radio', { name: /^Socio/ }).check();
  await button(page, 'Crear Invitación').click();
  const invitation = await field(page, 'Enlace de invitación').inputValue();
  await expect(page.getByText('Socio · vence el')).toBeVisible();
  await page.context().clearCookies();
  await page.goto(invitation);
  await expect(page.getByText('Te invitaron como socio.')).toBeVisible();
  await fill(
    page,
    { 'Tu Nombre': 'Marisol', Email: freshEmail(), Contraseña: PASSWORD },
    'Aceptar Invitación',
  );
  await button(row(page, 'Ana'), 'Sello').click();
  await expectTexts(page, '1 de 10', 'Socio · Marisol');

  await link(page, 'Equipo').click();
  const owner = page.getByRole('listitem').filter({ hasText: 'Dueño ·' });
  await expect(owner).toBeVisible();
  await expect(owner.getByRole('button')).toHaveCount(0);
  await link(page, 'Ajustes').click();
  await expect(link(page, 'Descargar todo')).toBeVisible();
  await expect(
    button(page, 'Traspasar el negocio').or(button(page, 'Cerrar el negocio')),
  ).toHaveCount(0);
  await link(page, 'Auditoría').click();
  await field(page, 'Quién lo hizo').selectOption({ label: 'Socio' });
  await expect(itemsOf(page, 'Eventos').first()).toContainText(
    /Recibió 1 sello.*Marisol \(socio\)/,
  );
  await expect(page.getByText('Estrenó su tarjeta')).toBeHidden();
});

test('an open tab follows its role, up and down', async ({ page, shop }) => {
  const lupita = await shop.hire('cashier', 'Lupita');
  const become = (role: string): Promise<unknown> =>
    shop.call('PATCH', `/members/${lupita.session.user.id}`, { role });
  await lupita.visit(page, '/app/dashboard');
  await expectTexts(page, 'Cajero · Lupita');
  await become('partner');
  await expectTexts(page, 'Ahora eres socio de Café Luna.', 'Socio · Lupita');
  await link(page, 'Métricas').click();
  await expect(heading(page, 'Métricas')).toBeVisible();
  await become('auditor');
  await expectTexts(page, 'Ahora eres auditor de Café Luna.');
  await expect(page).toHaveURL('/app/auditoria');
  await expect(link(page, 'Métricas')).toBeHidden();
});

for (const isAnswerLost of [false, true]) {
  const title = 'a partner who demotes herself is warned, and told once';
  test(
    isAnswerLost ? `${title}, though the answer is lost` : title,
    async ({ page, shop, server }) => {
      await deafen(page);
      await (await shop.hire('partner', 'Marisol')).visit(page, '/app/equipo');
      if (isAnswerLost) await loseAnswer(page, server, '**/members/*');
      await button(page, 'Cambiar el puesto de Marisol').click();
      const dialog = page.getByRole('dialog');
      await expect(dialog).toContainText('solo el dueño u otro socio podrá devolverte el puesto');
      await dialog.getByRole('radio', { name: /^Cajero/ }).check();
      await button(dialog, 'Cambiar Puesto').click();
      if (isAnswerLost) await expect(page.getByText('Comprobando si se completó')).toBeVisible();
      await page.unrouteAll({ behavior: 'wait' });
      await expectTexts(page, 'Ahora eres cajero de Café Luna.', 'Cajero · Marisol');
      await expect(page).toHaveURL('/app/caja');
      expect(await page.getByText(/No se pudo|No sabemos|Marisol ahora es/).count()).toBe(0);
    },
  );
}

test('a partner who leaves the team is asked about herself', async ({ page, shop }) => {
  await (await shop.hire('partner', 'Marisol')).visit(page, '/app/equipo');
  await button(page, 'Quitar a Marisol').click();
  await expect(heading(page, '¿Salir del equipo?')).toBeVisible();
  await button(page, 'Sí, salir del equipo').click();
  await expect(heading(page, 'Iniciar Sesión')).toBeVisible();
  expect(await shop.call('GET', '/members')).toMatchObject({ items: [{ isPartner: false }] });
});

test('removing a partner offers to revoke the tills that they made, and only those', async ({
  page,
  shop,
}) => {
  const marisol = await shop.hire('partner', 'Marisol');
  await shop.hire('cashier', 'Lupita');
  await marisol.call('POST', `/businesses/${shop.id}/tills`, { name: 'Terraza' });
  await shop.call('POST', '/tills', { name: 'Barra' });
  await shop.owner.visit(page, '/app/equipo');
  await button(page, 'Quitar a Lupita').click();
  await expect(heading(page, '¿Quitar a Lupita?')).toBeVisible();
  await expect(page.getByRole('checkbox')).toBeHidden();
  await button(page, 'Cancelar').click();

  await button(page, 'Quitar a Marisol').click();
  await field(page, 'Desvincular también las cajas que vinculó: Terraza').check();
  await button(page, 'Sí, quitar del equipo').click();
  await expectTexts(page, 'Marisol ya no es parte del equipo.');
  expect((await shop.call<Page<Till>>('GET', '/tills')).items).toMatchObject([{ name: 'Barra' }]);
});

test('a cashier changes her name, and her e-mail once she confirms it', async ({
  page,
  shop,
  server,
}) => {
  const lupita = await shop.hire('cashier', 'Lupita');
  const email = freshEmail();
  await lupita.visit(page, '/app/ajustes');
  await link(page, 'Cambiar mi nombre o email').click();
  await fill(page, { Nombre: 'Guadalupe' }, 'Guardar Nombre');
  await expectTexts(page, 'Cajero · Guadalupe');
  await fill(page, { 'Nuevo Email': shop.owner.email, 'Tu Contraseña': PASSWORD }, 'Enviar Enlace');
  await expectTexts(page, 'Este email ya está registrado.');
  await fill(page, { 'Nuevo Email': email }, 'Enviar Enlace');
  await expect(page.getByText(`Busca el enlace en ${email}`)).toBeVisible();

  await page.goto(await server.linkMailedTo(email));
  await expect(button(page, 'Confirmar Email')).toBeVisible();
  await expect(Account.open(server, '/auth/login', { email, password: PASSWORD })).rejects.toThrow(
    '401',
  );
  await button(page, 'Confirmar Email').click();
  await link(page, 'Ir a mi cuenta').click();
  await link(page, 'Ajustes').click();
  await expectTexts(page, email);
  await button(page, 'Cerrar Sesión').click();
  await signIn(page, email);
  await expectTexts(page, 'Cajero · Guadalupe');
});

for (const who of ['an admin', 'someone with no business']) {
  test(`${who} changes their e-mail from the menu`, async ({ page, shop, server }) => {
    const isAdmin = who === 'an admin';
    const account = await (isAdmin ? Account.admin(server) : shop.hire('cashier', 'Lupita'));
    if (!isAdmin) await shop.call('DELETE', `/members/${account.session.user.id}`);
    const email = freshEmail();
    async function openEmail(): Promise<void> {
      if (isAdmin) await button(page, 'Más').click();
      await button(page, 'Email').click();
    }
    await page.setViewportSize(PHONE);
    await page.goto('/login');
    await signIn(page, account.email);
    await openEmail();
    await fill(page, { 'Nuevo Email': email, 'Tu Contraseña': PASSWORD }, 'Enviar Enlace');
    await expect(page.getByText(`Busca el enlace en ${email}`)).toBeVisible();
    await page.goto(await server.linkMailedTo(email));
    await button(page, 'Confirmar Email').click();
    await link(page, 'Ir a mi cuenta').click();
    await openEmail();
    await expectTexts(page, `Hoy entras con ${email}.`);
  });
}

test('a link to confirm an e-mail that is no longer good says so', async ({
  page,
  shop,
  server,
}) => {
  const email = freshEmail();
  await shop.owner.call('POST', '/auth/email', { email, password: PASSWORD });
  const replaced = await server.linkMailedTo(email);
  await shop.owner.call('POST', '/auth/email', { email: freshEmail(), password: PASSWORD });
  await page.goto(replaced);
  await button(page, 'Confirmar Email').click();
  await expect(heading(page, 'Este enlace ya no sirve')).toBeVisible();
});

test('a cashier opens a business of her own, and switches between the two', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana');
  await (await shop.hire('cashier', 'Lupita')).visit(page, '/app/ajustes');
  await link(page, 'Abrir otro negocio').click();
  await page.getByLabel('Taquería').check();
  await fill(page, { 'Nombre del Negocio': 'Tacos Lupita' }, 'Abrir Negocio');
  await expectTexts(page, 'Aún no tienes clientes');
  await expect(page.getByRole('banner')).toContainText('Dueño ·');

  await field(page, 'Cambiar de negocio').selectOption({ label: 'Café Luna' });
  await expect(page).toHaveURL('/app/caja');
  await expectTexts(page, 'Cajero · Lupita');
  await field(page, 'Cambiar de negocio').selectOption({ label: 'Abrir otro negocio...' });
  await expect(heading(page, 'Abre otro negocio')).toBeVisible();

  const header = page.getByRole('banner').getByRole('link');
  await expect(header).toHaveText(['Lealtad', 'Precios', 'Términos', 'Mi cuenta']);
  await page.goto('/pricing');
  await link(page, 'Mi cuenta').click();
  await button(page, 'Cerrar Sesión').click();
  await expect(header).toContainText(['Iniciar Sesión', 'Registrarse']);
});

test('an admin opens a business, and goes between it and the platform', async ({
  page,
  server,
}) => {
  await (await Account.admin(server)).visit(page, '/admin/dashboard');
  await link(page, 'Abrir negocio').click();
  await fill(page, { 'Nombre del Negocio': 'Café Propio' }, 'Abrir Negocio');
  await expectTexts(page, 'Aún no tienes clientes');
  await link(page, 'Plataforma').click();
  await expect(heading(page, 'Administración de Negocios')).toBeVisible();
  await link(page, 'Mi negocio').click();
  await expect(page).toHaveURL('/app/dashboard');
});
