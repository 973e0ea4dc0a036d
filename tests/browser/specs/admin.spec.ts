import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { Account, freshEmail, PASSWORD, Shop } from '../support/accounts';
import { openAdminRow } from '../support/admin';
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
  whileOffline,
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
  await shop.catchUp();
  // The page views may lag a moment.
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole('region', { name: 'Páginas vistas' })).toContainText(
      '/admin/dashboard',
      { timeout: 2_000 },
    );
  }).toPass();
  await expect(figure(page, 'Sellos dados')).toHaveText('12');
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
    'Café Luna Activo hace menos de una hora',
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
    await openAdminRow({ page, shop, admin });
    await expect(page.getByRole('row')).toHaveCount(2);
  });

  test('a plan change shows at once, and is reverted when refused', async ({
    page,
    shop,
    admin,
  }) => {
    const plan = field(page, 'Plan de Café Luna');
    // Each write has the list read again, and a read that ends after the deletion drops the row.
    await cut(page, 'GET /admin/businesses');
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

  test('two steps of the selector, the first one slow, end on what the server holds', async ({
    page,
    shop,
  }) => {
    const plan = field(page, 'Plan de Café Luna');
    const release = await hold(page, '/plan', { times: 1 });
    await Promise.all([page.waitForRequest('**/plan'), plan.press('ArrowDown')]);
    await Promise.all([page.waitForResponse(`**/businesses/${shop.id}`), plan.press('ArrowDown')]);
    release();
    await expectTexts(page, 'Plan actualizado con éxito.');
    await expect(plan).toHaveValue('Pro');
    expect(await shop.call('GET', '')).toMatchObject({ plan: 'Pro' });
  });

  test('a plan change in doubt over a reload ends on screen, though the list lags', async ({
    page,
    shop,
    server,
  }) => {
    const resume = await server.stallProjection(shop.id, 'admin_summary');
    const plan = field(row(page, shop.owner.email), 'Plan de Café Luna');
    await cut(page, 'PUT /plan');
    await plan.selectOption('Pro');
    await expect(page.getByText('Comprobando si se completó')).toBeVisible();
    await page.reload();
    await expect(plan).toHaveValue('Gratis');
    await page.unrouteAll({ behavior: 'wait' });
    await expectTexts(page, 'Listo, se completó el cambio de plan de Café Luna.');
    await expect(plan).toHaveValue('Pro');
    await resume();
  });

  test('a plan that its customers do not fit in asks first', async ({ page, shop }) => {
    const plan = field(page, 'Plan de Café Luna');
    await plan.selectOption('Pro');
    await expectTexts(page, 'Plan actualizado con éxito.');
    await shop.enrolMany(101);
    await plan.selectOption('Gratis');
    await expect(page.getByRole('dialog')).toContainText(
      'Tiene 101 clientes y ese plan admite 100',
    );
    await button(page, 'Cancelar').click();
    await expect(plan).toHaveValue('Pro');
    expect(await shop.call('GET', '')).toMatchObject({ plan: 'Pro' });

    await plan.selectOption('Gratis');
    await button(page, 'Sí, bajar de plan').click();
    await expect.poll(() => shop.call('GET', '')).toMatchObject({ plan: 'Gratis' });
  });

  test('deleting it asks first, removes the row and ends its sign-ins', async ({ page, shop }) => {
    const dialog = page.getByRole('dialog', { name: '¿Eliminar Negocio?' });
    await button(page, 'Eliminar').click();
    await expect(dialog).toContainText(/clientes, sellos y configuración.*no se puede deshacer/);
    await expect(dialog).toContainText(`${shop.owner.email} /view/${shop.slug}`);
    await whileOffline(page, async () => {
      await button(dialog, 'Sí, eliminar permanentemente').click();
      await expectTexts(page, 'No se pudo eliminar el negocio.');
    });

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

test('failing mail and a paused projection are announced', async ({ page, launchServer }) => {
  const brokenMailServer = createServer((socket) => socket.end('421 out of order\r\n')).unref();
  await once(brokenMailServer.listen(0, '127.0.0.1'), 'listening');
  const { port } = brokenMailServer.address() as AddressInfo;
  const server = await launchServer(
    '--smtp-url',
    `smtp://127.0.0.1:${port}`,
    '--mail-from',
    'hola@example.com',
  );
  const admin = await Account.admin(server);
  const shop = await Shop.register(server);
  await shop.invite('cashier', freshEmail());
  await shop.enrol('Ana');
  await shop.catchUp();
  await server.sql(`
    update events set type = 'FromNowhere' where business_id = '${shop.id}' and position = 2;
    update checkpoints set position = 1
      where business_id = '${shop.id}' and projection = 'customer_card'`);

  await expect
    .poll(() => admin.call('GET', '/admin/overview'), { timeout: 30_000 })
    .toMatchObject({
      mail: { failing: 1 },
      pausedProjections: expect.arrayContaining([
        expect.objectContaining({ projection: 'customer_card' }),
      ]),
    });
  await admin.visit(page, '/admin/dashboard');
  await expect(page.getByRole('alert')).toContainText([
    /1 mensaje en espera.*421/,
    /customer_card.*posición 1.*FromNowhere/,
  ]);
  brokenMailServer.close();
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
