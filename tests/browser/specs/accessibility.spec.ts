import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { Account, PASSWORD, Shop } from '../support/accounts';
import { Authenticator } from '../support/authenticator';
import { setBrandedScene } from '../support/brand';
import { expect, test } from '../support/fixtures';
import { INTEGRATIONS, setIntegrationsScene } from '../support/integrations';
import { addEveryTrouble } from '../support/jobs';
import { IPHONE } from '../support/ownCard';
import { PINS, setBranchesScene, startShift } from '../support/pairedTill';
import { setMessagesScene } from '../support/promotions';
import { type Scene, setProgrammeScene, setScene } from '../support/scene';
import {
  button,
  chooseFile,
  cut,
  DESKTOP,
  field,
  fill,
  heading,
  itemsOf,
  link,
  PHONE,
  row,
  settled,
} from '../support/screen';
import { setClosedShop, setTeamScene, type TeamScene } from '../support/team';
import { queueStamp } from '../support/till';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
/** The narrowest phone, and the widths at which the sidebar and the tables first appear. */
const TIGHTEST_WIDTHS = [320, 896, 1152];

interface Screen {
  path: string;
  as?: 'owner' | 'teamOwner' | 'partner' | 'closedOwner' | 'programmeOwner' | 'admin';
  /** A button or a tab to press on arriving. */
  press?: string;
  /** Any other way to the state that is checked, and its name. */
  state?: [name: string, reach: (page: Page) => Promise<unknown>];
}

const SCREENS: Screen[] = [
  ...['/', '/pricing', '/terminos', '/login', '/register', '/admin', '/no-existe'].map((path) => ({
    path,
  })),
  ...['guia', 'style-guide', 'changelog', 'flujos'].map((name) => ({ path: `/docs/${name}` })),
  {
    path: '/docs/api#FeedEvent',
    state: ['with a sale', (page) => page.locator('#record_sale button').click()],
  },
  { path: '/register', press: 'Crear Cuenta' },
  { path: '/register', state: ['with a trade', (page) => page.getByLabel('Taquería').check()] },
  { path: '/admin', press: 'Registrarse' },
  { path: '/restablecer' },
  { path: '/restablecer#codigo=:reset' },
  { path: '/invitacion#codigo=:code' },
  { path: '/view/:slug' },
  { path: '/view/:slug', press: '¿Primera vez? Regístrate' },
  { path: '/view/:slug#c=:customer' },
  { path: '/vote/:slug?customerId=:customer' },
  { path: '/vote/:slug?customerId=:voter', press: 'Conchas' },
  ...[
    'dashboard',
    'tarjeta',
    'vote',
    'nuevo-cliente',
    'editar-cliente/:customer',
    'historial/:customer',
    'ajustes',
    'equipo',
    'auditoria',
  ].map((name) => ({ path: `/app/${name}`, as: 'owner' as const })),
  { path: '/app/dashboard', as: 'owner', press: 'Varios' },
  { path: '/app/editar-cliente/:customer', as: 'owner', press: 'Eliminar Cliente' },
  { path: '/app/equipo', as: 'owner', press: 'Crear Invitación' },
  { path: '/app/auditoria', as: 'owner', press: 'Reproducir' },
  { path: '/app/auditoria', as: 'owner', press: 'Verificar' },
  { path: '/privacidad/:slug' },
  {
    path: '/view/:slug#c=:customer',
    state: [
      'offering the kept card',
      async (page) => {
        await button(page, 'Guardar en este celular').click();
        await button(page, 'Consultar otro número').click();
        await heading(page, 'Consulta tus sellos').waitFor();
      },
    ],
  },
  ...[
    'caja',
    'cartel',
    'importar',
    'metricas',
    'fusionar/:customer',
    'fusionar/:customer?con=:voter',
  ].map((name) => ({ path: `/app/${name}`, as: 'owner' as const })),
  {
    path: '/app/caja',
    as: 'owner',
    state: [
      'serving',
      (page) =>
        page.keyboard.type(scene.regular.phone).then(() => button(page, 'Dar sello').click()),
    ],
  },
  {
    path: '/app/caja',
    as: 'owner',
    state: [
      'enrolling',
      (page) => page.keyboard.type('3399999999').then(() => button(page, 'Registrar').waitFor()),
    ],
  },
  {
    path: '/app/importar',
    as: 'owner',
    state: [
      'preview',
      async (page) => {
        await chooseFile(page, 'Nombre,Tel,Promos\nAna,3312345678,sí\nBeto,1');
        await page.getByLabel('Columna que dice quién aceptó').selectOption('Promos');
        await page.getByText('Se anotará el permiso').waitFor();
      },
    ],
  },
  { path: '/app/historial/:customer', as: 'owner', press: 'Deshacer' },
  { path: '/app/metricas', as: 'owner', press: 'A quién buscar' },
  { path: '/app/metricas', as: 'owner', press: 'Equipo' },
  { path: '/app/programa', as: 'owner' },
  { path: '/app/mensajes', as: 'owner' },
  { path: '/condiciones/:programmeSlug' },
  {
    path: '/app/programa',
    as: 'programmeOwner',
    state: [
      'trying a draft',
      async (page) => {
        await page.getByLabel('Sellos para llenarla').selectOption('6');
        await page.getByText('habría habido').waitFor();
      },
    ],
  },
  {
    path: '/app/caja',
    as: 'programmeOwner',
    state: [
      'with gifts and the amount pad',
      (page) =>
        page.keyboard.type(programme.regular.phone).then(() => button(page, 'Dar sellos').click()),
    ],
  },
  { path: '/app/dashboard', as: 'programmeOwner', press: '2 regalos' },
  { path: '/app/historial/:giftHolder', as: 'programmeOwner' },
  { path: '/app/editar-cliente/:giftHolder', as: 'programmeOwner' },
  { path: '/confirmar-email#codigo=:code' },
  { path: '/nuevo-negocio', as: 'owner' },
  { path: '/app/cuenta', as: 'owner', press: 'Enviar Enlace' },
  { path: '/app/ajustes', as: 'owner', press: 'Traspasar el negocio' },
  { path: '/app/ajustes', as: 'owner', press: 'Cerrar el negocio' },
  { path: '/app/equipo', as: 'owner', press: 'Cambiar el puesto de Lupita' },
  {
    path: '/app/metricas',
    as: 'teamOwner',
    state: ['by branch, with dates', (page) => page.getByLabel('Periodo').selectOption('dates')],
  },
  { path: '/app/pendientes', as: 'teamOwner' },
  { path: '/app/historial/:held', as: 'teamOwner' },
  { path: '/app/dashboard', as: 'teamOwner', press: '1 por revisar' },
  {
    path: '/app/dashboard',
    as: 'partner',
    state: ['offered the business', (page) => link(page, '2 por aprobar').waitFor()],
  },
  {
    path: '/app/ajustes',
    as: 'closedOwner',
    state: ['closed', (page) => button(page, 'Reabrir').waitFor()],
  },
  { path: '/vincular', as: 'owner', press: 'Vincular' },
  { path: '/app/sucursales', as: 'owner' },
  { path: '/admin/dashboard', as: 'admin' },
  { path: '/admin/dashboard', as: 'admin', press: 'Email' },
  { path: '/admin/auditoria/:business', as: 'admin' },
  { path: '/admin/actividad', as: 'admin' },
  { path: '/admin/administradores', as: 'admin' },
];

let scene: Scene;
let programme: Omit<Scene, 'cashier'>;
let team: TeamScene;
let closedShop: Shop;
let parameters: Record<string, string>;

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test.beforeAll(async ({ server }) => {
  scene = await setScene(server);
  programme = await setProgrammeScene(server);
  team = await setTeamScene(server);
  closedShop = await setClosedShop(server);
  const { shop, regular } = scene;
  // The longest name allowed, with nowhere to break a line.
  const voter = await shop.enrol('W'.repeat(120));
  await shop.owner.call('POST', '/auth/password-reset', { email: shop.owner.email });
  parameters = {
    reset: (await server.linkMailedTo(shop.owner.email)).split('=')[1] ?? '',
    slug: shop.slug,
    business: shop.id,
    customer: regular.id,
    voter: voter.id,
    programmeSlug: programme.shop.slug,
    giftHolder: programme.regular.id,
    held: team.held.id,
    code: await shop.invite('auditor'),
  };
});

for (const screen of SCREENS) {
  const title = [screen.path, screen.press, screen.state?.[0]].filter(Boolean).join(' › ');
  test(`${title} passes axe, never scrolls sideways and loads cleanly from our own server`, async ({
    page,
    admin,
    server,
  }) => {
    const troubles: string[] = [];
    page.on('response', (response) => {
      if (!response.ok() || !response.url().startsWith(server.url)) troubles.push(response.url());
    });
    page.on('requestfailed', (request) => {
      // Leaving a card closes its stream, which the browser reports as a failure.
      const isClosedStream =
        request.resourceType() === 'eventsource' &&
        request.failure()?.errorText === 'net::ERR_ABORTED';
      if (!isClosedStream) troubles.push(request.url());
    });
    await open(page, screen, admin);

    await expectAccessible(page);
    expect(troubles).toEqual([]);
  });
}

test('the notices about jobs pass axe and never scroll sideways', async ({
  page,
  launchServer,
}) => {
  // Jobs are the whole platform's, so on the shared server other tests would see them.
  const server = await launchServer();
  const admin = await Account.admin(server);
  await addEveryTrouble(server, (await Shop.register(server)).id);
  await admin.visit(page, '/admin/dashboard');
  await expect(itemsOf(page, 'Tareas que fallaron')).toHaveCount(2);
  await settled(page);
  await expectAccessible(page);
});

test("a card with its key, an iPhone's steps and the kept cards pass axe and never scroll sideways", async ({
  page,
  admin,
  server,
  pushService,
}) => {
  test.slow();
  const { shop, regular } = await setBrandedScene(admin);
  await pushService.connect();
  await page.goto(`${server.loopbackUrl}/mis-tarjetas`);
  await settled(page);
  await expectAccessible(page);
  await page.goto(server.loopbackUrl + (await shop.keyedPath(regular)));
  for (const name of ['Guardar en este celular', 'Tus movimientos', 'Tu cumpleaños'])
    await page.getByRole('button', { name }).click();
  await itemsOf(page, 'Tus movimientos').first().waitFor();
  await expectAccessible(page);
  await link(page, 'Mis tarjetas').click();
  await itemsOf(page, 'Mis tarjetas').first().waitFor();
  await expectAccessible(page);

  await page.addInitScript(
    (value) => Object.defineProperty(navigator, 'userAgent', { value }),
    IPHONE,
  );
  await page.goto(`${server.loopbackUrl}/view/${shop.slug}#c=${regular.id}`);
  await button(page, 'Agregar a mi pantalla de inicio').click();
  await expectAccessible(page);
});

const BRANDED_SCREENS: Screen[] = [
  { path: '/view/:slug', press: '¿Primera vez? Regístrate' },
  { path: '/view/:slug#c=:customer' },
  { path: '/app/cartel' },
  {
    path: '/app/tarjeta',
    state: [
      'refusing a picture',
      async (page) => {
        await page
          .locator('[type="file"]')
          .first()
          .setInputFiles(import.meta.filename);
        await page.getByText('No se pudo subir').waitFor();
      },
    ],
  },
];

for (const screen of BRANDED_SCREENS) {
  test(`${screen.path} passes axe and never scrolls sideways in a shop's full brand`, async ({
    page,
    admin,
  }) => {
    const { shop, regular } = await setBrandedScene(admin);
    const path = screen.path.replace(':slug', shop.slug).replace(':customer', regular.id);
    await shop.owner.lendCookie(page);
    await open(page, { ...screen, path }, admin);
    await expectAccessible(page);
  });
}

test("an owner's branches, tills and staff pass axe and never scroll sideways", async ({
  page,
  server,
}) => {
  test.slow();
  const { shop, branch } = await setBranchesScene(server);
  await shop.owner.visit(page, '/app/sucursales');
  await settled(page);
  await expectAccessible(page);
  for (const opener of ['Editar Centro', 'Agregar persona', 'Desvincular Barra']) {
    await button(page, opener).click();
    await expectAccessible(page);
    await button(page, 'Cancelar').click();
  }
  await button(page, 'Agregar caja').click();
  await fill(page, { 'Nombre de la caja': 'W'.repeat(60) }, 'Crear código');
  await button(page, 'Copiar enlace').waitFor();
  await expectAccessible(page);
  await page.goto(`/app/cartel?sucursal=${branch.id}`);
  await settled(page);
  await expectAccessible(page);
  await page.goto('/app/caja');
  await button(page, '¿En qué sucursal estás? Elegir').click();
  await expectAccessible(page);
});

test('keys, webhooks and their deliveries pass axe and never scroll sideways', async ({
  page,
  server,
  receiver,
}) => {
  test.slow();
  const { shop, failing, gone } = await setIntegrationsScene(server, receiver);
  await shop.owner.visit(page, '/app/dashboard');
  await link(page, 'Revisar en Integraciones').waitFor();
  await expectAccessible(page);
  await page.goto(INTEGRATIONS);
  await settled(page);
  await expectAccessible(page);
  await button(page, 'Nueva clave').click();
  await expectAccessible(page);
  await fill(page, { 'Nombre de la clave': 'W'.repeat(60) }, 'Crear clave');
  await button(page, 'Copiar clave').waitFor();
  await expectAccessible(page);
  await page.goto(`${INTEGRATIONS}/${failing.id}`);
  await button(page, 'Enviar prueba').click();
  await page.getByText('La prueba falló.').waitFor();
  await page.getByRole('button', { name: 'Sellos dados' }).click();
  await expectAccessible(page);
  await page.goto(`${INTEGRATIONS}/${gone.id}`);
  await settled(page);
  await expectAccessible(page);
  await button(page, 'Editar el webhook').click();
  await page.getByLabel('Solo algunos').check();
  await expectAccessible(page);
});

test('messages, and handing over a key, pass axe and never scroll sideways', async ({
  page,
  server,
}) => {
  test.slow();
  const { shop, promotion, regular } = await setMessagesScene(server);
  const openers = {
    '/app/mensajes': ['Apagar'],
    '/app/mensajes?escribir=absent': [],
    [`/app/mensajes/${promotion.id}`]: [],
    [`/app/historial/${regular.id}`]: ['Promociones: sí'],
  };
  for (const [path, dialogs] of Object.entries(openers)) {
    await shop.owner.visit(page, path);
    await settled(page);
    await expectAccessible(page);
    for (const opener of dialogs) {
      await button(page, opener).click();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
    }
  }
  await button(page, 'Pasar a su celular').click();
  await link(page, 'Enviar por WhatsApp').waitFor();
  await expectAccessible(page);
  await button(page, 'Reemplazar enlace').click();
  await expectAccessible(page);
  await page.goto('/app/mensajes?escribir=all');
  await fill(page, { Mensaje: 'W'.repeat(201) }, 'Revisar y enviar');
  await settled(page);
  await expectAccessible(page);
});

test('a paired till passes axe and never scrolls sideways, from shift to revocation', async ({
  page,
  server,
  context,
}) => {
  test.slow();
  const { shop, regular, till } = await setBranchesScene(server);
  await till.visit(page, '/app/caja');
  await button(page, 'Lupita').waitFor();
  await expectAccessible(page);
  await button(page, 'Lupita').click();
  await expectAccessible(page);
  await button(page, 'No soy yo').click();
  await startShift(page, 'Lupita');
  await page.keyboard.type(regular.phone);
  await button(page, 'Dar sello').click();
  await page.getByText('Espera la aprobación').waitFor();
  await expectAccessible(page);

  await context.setOffline(true);
  await button(page, 'Cambiar de turno').click();
  await button(page, 'Memo').click();
  await context.setOffline(false);
  await page.getByRole('dialog').waitFor();
  await expectAccessible(page);
  await fill(page, { PIN: PINS.Memo }, 'Entrar');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await cut(page, 'POST /stamps');
  await queueStamp(page, regular.phone);
  await shop.call('DELETE', `/tills/${till.session.user.id}`);
  await itemsOf(page, 'Sellos sin enviar').waitFor();
  await expectAccessible(page);
});

test('the second factor and a plan that is overdue pass axe and never scroll sideways', async ({
  page,
  shop,
  admin,
}) => {
  test.slow();
  await shop.owner.visit(page, '/app/seguridad');
  await button(page, 'Activar').click();
  await fill(page, { 'Tu Contraseña': PASSWORD }, 'Continuar');
  const authenticator = new Authenticator(await field(page, 'Clave').innerText());
  await expectAccessible(page);
  await fill(page, { 'Código de tu app': await authenticator.nextCode() }, 'Confirmar');
  await button(page, 'Ya los guardé').waitFor();
  await expectAccessible(page);

  const plan = { plan: 'Pro', paidUntil: '2020-01-31' };
  await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, plan);
  await shop.catchUp();
  await admin.visit(page, '/admin/dashboard');
  await page.getByLabel('Solo con pago vencido').check();
  const overdue = button(row(page, shop.owner.email), 'Venció el 31 ene 2020: Café Luna');
  await overdue.waitFor();
  await expectAccessible(page);
  await overdue.click();
  await expectAccessible(page);
});

test('on a phone the rest of the menu is behind "Más"', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await scene.shop.owner.visit(page, '/app/dashboard');
  await button(page, 'Más').click();
  await expect(button(page, 'Cerrar Sesión')).toBeVisible();
  await link(page, 'Equipo').click();
  await expect(heading(page, 'Integrantes')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

async function expectAccessible(page: Page): Promise<void> {
  for (const viewport of [DESKTOP, PHONE]) {
    await page.setViewportSize(viewport);
    // The app has no frames, so axe needs no second page, and what passes need not be described.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .withTags(WCAG_22_AA)
      .analyze();
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${viewport.width} px, ${id}: ${html}`),
      ),
    ).toEqual([]);
  }
  for (const width of TIGHTEST_WIDTHS) {
    await page.setViewportSize({ width, height: 640 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
}

async function open(page: Page, { path, as, press, state }: Screen, admin: Account): Promise<void> {
  const address = path.replace(/:(\w+)/g, (_, name) => parameters[name] ?? '');
  const accounts = {
    owner: scene.shop.owner,
    programmeOwner: programme.shop.owner,
    teamOwner: team.shop.owner,
    partner: team.partner,
    closedOwner: closedShop.owner,
    admin,
  };
  if (as) await accounts[as].visit(page, address);
  else await page.goto(address);
  await settled(page);
  await state?.[1](page);
  if (press)
    await button(page, press)
      .or(page.getByRole('tab', { name: press }))
      .first()
      .click();
  await settled(page);
}
