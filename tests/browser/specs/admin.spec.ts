import { Account, freshEmail, PASSWORD, Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  expectTexts,
  field,
  figure,
  fill,
  heading,
  hold,
  link,
  row,
  signIn,
} from '../support/screen';

const PASSWORDS = { Contraseña: PASSWORD, 'Confirmar Contraseña': PASSWORD };
const REGISTER = 'Registrar Administrador';

test('the first admin registers by link, sees the platform grow and invites the next', async ({
  page,
  launchServer,
}) => {
  const server = await launchServer();
  await page.goto(/http\S+/.exec(await server.run('admin', 'invite'))?.[0] ?? '');
  await expect(page.getByPlaceholder('Mínimo 6 caracteres')).toBeVisible();
  await fill(page, { Email: 'admin@example.com', ...PASSWORDS }, REGISTER);
  await expectTexts(
    page,
    'Administración de Negocios',
    'No hay negocios registrados en la plataforma.',
    'Los correos no se están enviando.',
  );

  const shop = await Shop.register(server);
  const ana = await shop.enrol('Ana', { stamps: 12 });
  await shop.call('POST', `/customers/${ana.id}/redemptions`, {});
  // The admin's figures and the page views may lag a moment.
  await expect(async () => {
    await page.reload();
    await expect(figure(page, 'Sellos dados')).toHaveText('12', { timeout: 1_000 });
    await expect(page.getByRole('region', { name: 'Páginas vistas' })).toContainText(
      '/admin/dashboard',
      { timeout: 1_000 },
    );
  }).toPass();
  await expect(page.getByRole('columnheader')).toHaveText([
    'Negocio',
    'Email',
    'Clientes',
    'Sellos Dados',
    'Recompensas',
    'Plan',
    'Acciones',
  ]);
  await expect(page.getByRole('cell')).toHaveText([
    'Café Luna',
    shop.owner.email,
    '1',
    '12',
    '1',
    /Gratis/,
    'Eliminar',
  ]);

  await button(page, 'Invitar administrador').click();
  const invitation = await field(page, 'Enlace de invitación').inputValue();
  await button(page, 'Listo').click();
  await button(page, 'Cerrar Sesión').click();
  await expect(page).toHaveURL(`${server.url}/admin`);
  await page.goto(invitation);
  await expect(button(page, REGISTER)).toBeVisible();
  await fill(
    page,
    { Email: 'admin@example.com', Contraseña: 'otra clave', 'Confirmar Contraseña': 'otra clave' },
    REGISTER,
  );
  await expectTexts(page, 'Este email ya está en uso.');
  await fill(page, { Email: 'otra@example.com' }, REGISTER);
  await expect(heading(page, 'Administración de Negocios')).toBeVisible();
});

test('only an admin gets past the portal, and lands where they were going', async ({
  page,
  shop,
  admin,
}) => {
  await shop.owner.visit(page, `/admin/auditoria/${shop.id}`);
  await expect(page).toHaveURL('/admin');
  await expect(link(page, 'Volver a la página principal')).toHaveAttribute('href', '/');
  await signIn(page, shop.owner.email);
  await expectTexts(page, 'Credenciales incorrectas o no es una cuenta de administrador.');

  await page.getByRole('tab', { name: 'Iniciar Sesión' }).press('ArrowRight');
  await fill(page, { Email: 'ana', ...PASSWORDS, 'Código de Invitación': 'inventado' }, REGISTER);
  await expectTexts(page, 'Email inválido.');
  await fill(page, { Email: freshEmail() }, REGISTER);
  await expectTexts(page, 'No se pudo crear la cuenta de administrador.');

  await page.getByRole('tab', { name: 'Iniciar Sesión' }).click();
  await signIn(page, admin.email);
  await expect(heading(page, 'Auditoría')).toBeVisible();
  await page.goto('/admin');
  await expect(page).toHaveURL('/admin/dashboard');
});

test.describe('with a business on the list', () => {
  test.beforeEach(async ({ page, shop, admin }) => {
    const listed = (): Promise<unknown> =>
      admin.call('GET', `/admin/businesses?q=${shop.owner.email}`);
    await expect.poll(listed).toMatchObject({ items: [{ id: shop.id }] });
    await admin.visit(page, '/admin/dashboard');
    const searched = page.waitForResponse(/businesses\?q=/);
    await fill(page, { 'Buscar negocio': shop.owner.email });
    await searched;
    await expect(page.getByRole('row')).toHaveCount(2);
  });

  test('a plan change shows at once, and is reverted when refused', async ({
    page,
    shop,
    admin,
  }) => {
    const plan = field(page, 'Plan de Café Luna');
    await plan.selectOption('Pro');
    await expectTexts(page, 'Plan actualizado con éxito.');
    expect(await shop.call('GET', '')).toMatchObject({ plan: 'Pro' });

    await admin.call('DELETE', `/admin/businesses/${shop.id}`);
    const release = await hold(page, '/plan');
    await plan.selectOption('Entrepreneur');
    await expect(plan).toHaveValue('Entrepreneur');
    release();
    await expectTexts(page, 'Error al actualizar el plan.');
    await expect(plan).toHaveValue('Pro');
  });

  test('deleting it asks first, removes the row and ends its sign-ins', async ({ page, shop }) => {
    const dialog = page.getByRole('dialog', { name: '¿Eliminar Negocio?' });
    await cut(page, `DELETE /${shop.id}`);
    await button(page, 'Eliminar').click();
    await expect(dialog).toContainText(/clientes, sellos y configuración.*no se puede deshacer/);
    await button(dialog, 'Sí, eliminar permanentemente').click();
    await expectTexts(page, 'No se pudo eliminar el negocio.');

    await page.unrouteAll();
    await button(page, 'Eliminar').click();
    await button(dialog, 'Sí, eliminar permanentemente').click();
    await expectTexts(page, 'Negocio "Café Luna" eliminado.');
    await expect(row(page, shop.owner.email)).toBeHidden();
    await shop.owner.visit(page, '/app/dashboard');
    await expect(page).toHaveURL('/login');
  });
});

test('a list that fails to load says so', async ({ page, admin }) => {
  await cut(page, 'GET /admin/businesses');
  await admin.visit(page, '/admin/dashboard');
  await expectTexts(page, 'No se pudieron cargar los datos de los negocios.');
});

test('failing mail and a paused projection are announced', async ({ page, admin, shop }) => {
  // Breaking a real projection is the server tests' job; this is about how the answer is shown.
  const json = {
    ...(await admin.call<object>('GET', '/admin/overview')),
    mail: { transport: 'smtp', waiting: 2, failing: 2, lastError: 'connection refused' },
    pausedProjections: [
      { businessId: shop.id, projection: 'customer_card', position: 7, reason: 'unknown event' },
    ],
  };
  await page.route('**/admin/overview', (route) => route.fulfill({ json }));
  await admin.visit(page, '/admin/dashboard');
  await expect(page.getByRole('alert')).toHaveText([
    /2 mensajes en espera.*connection refused/,
    /customer_card.*posición 7.*unknown event/,
  ]);
});

test('an admin changes their password from the sidebar', async ({ page, server }) => {
  const admin = await Account.admin(server);
  await admin.visit(page, '/app');
  await button(page, 'Contraseña').click();
  await fill(
    page,
    {
      'Contraseña Actual': PASSWORD,
      'Nueva Contraseña': 'otra clave',
      'Confirmar Contraseña': 'otra clave',
    },
    'Cambiar Contraseña',
  );
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Cerrar Sesión').click();
  await signIn(page, admin.email, 'otra clave');
  await expect(page).toHaveURL('/admin/dashboard');
});
