import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { type Account, PASSWORD } from '../support/accounts';
import { setBrandedScene } from '../support/brand';
import { test as base, expect } from '../support/fixtures';
import { Front } from '../support/front';
import { INTEGRATIONS, setIntegrationsScene } from '../support/integrations';
import { addTill, PINS, setBranchesScene } from '../support/pairedTill';
import { setMessagesScene } from '../support/promotions';
import { type Scene, setProgrammeScene, setScene } from '../support/scene';
import { setClosedShop, setTeamScene } from '../support/team';
import { WebKit } from './driver';
import { layoutFaults } from './layoutFaults';

const PHONE_WIDTH = 360;

const test = base.extend<object, { webKit: WebKit }>({
  webKit: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the dependencies from it
    async ({}, use) => {
      const webKit = await WebKit.launch();
      await use(webKit);
      await webKit.quit();
    },
    { scope: 'worker', timeout: 60_000 },
  ],
});

let scene: Scene;
let front: Front;

test.beforeAll(async ({ server }) => {
  scene = await setScene(server);
  front = await Front.open(server);
});

test.afterAll(() => front.close());

test('a customer finds their card, its code scans, and a vote adds a stamp', async ({
  webKit,
  server,
}) => {
  const { shop, regular } = scene;
  await webKit.goto(`${front.url}/view/${shop.slug}`);
  await webKit.type('Número de Teléfono', regular.phone);
  await inspect(webKit, 'lookup');
  await webKit.press('Ver mi tarjeta');
  await webKit.expectText('Te faltan 3 sellos');
  const picture = await inspect(webKit, 'card');
  expect(await scan(picture)).toBe(`${server.url}/view/${shop.slug}#c=${regular.id}`);

  await webKit.press('¡Gana un sello extra! Contesta nuestra encuesta.');
  await webKit.expectText('¿Qué pan horneamos?');
  await inspect(webKit, 'ballot');
  await webKit.press('Conchas');
  await webKit.expectText('Gracias por tu opinión');
  await inspect(webKit, 'thanks');
  await webKit.press('Ver mi tarjeta');
  await webKit.expectText('Te faltan 2 sellos');
  await shop.stamp(regular, 1);
  await webKit.expectText('Te falta 1 sello');
});

test("Back does not bring an earlier person's card back", async ({ webKit }) => {
  const { shop, regular } = scene;
  const beto = await shop.enrol('Beto');
  await webKit.goto(`${front.url}/view/${shop.slug}#c=${regular.id}`);
  await webKit.expectText('¡Hola, María!');
  await webKit.evaluate(() => location.assign(`${location.pathname}?again`));
  await webKit.type('Número de Teléfono', beto.phone);
  await webKit.press('Ver mi tarjeta');
  await webKit.expectText('¡Hola, Beto!');
  await webKit.back();
  await webKit.expectText('Consulta tus sellos');
});

test('the check finds text over a code, and text past the edge', async ({ webKit }) => {
  await webKit.goto(`${front.url}/view/${scene.shop.slug}#c=${scene.regular.id}`);
  await webKit.expectText('Muéstralo en caja');
  await webKit.evaluate(() => {
    document.querySelector<SVGElement>('svg[role="img"]')?.style.setProperty('width', '20rem');
    document.querySelector('h1')?.style.setProperty('transform', 'translateX(20rem)');
  });
  expect(await webKit.evaluate(layoutFaults)).toEqual(
    expect.arrayContaining([
      '"Código QR de tu tarjeta" overlaps "Muéstralo en caja"',
      '"¡Hola, María!" sticks out',
    ]),
  );
});

test('the till queues a stamp with no server, and sends it after a reload', async ({ webKit }) => {
  const ana = await scene.shop.enrol('Ana');
  await signIn(webKit, scene.cashier, '/app/caja');
  await webKit.expectText('Escanear QR');
  await inspect(webKit, 'till');
  front.drops = /^\/api\//;
  for (const digit of ana.phone) await webKit.press(digit);
  await webKit.press('Dar sello');
  await webKit.expectText('1 sello por enviar');
  await inspect(webKit, 'till-queued');
  await webKit.goto(`${front.url}/app/caja`);
  await webKit.expectText('1 sello por enviar');

  front.drops = undefined;
  await webKit.expectText('1 sello pendiente enviado.');
  expect(await scene.shop.stampsOf(ana)).toBe(1);
  for (const digit of ana.phone) await webKit.press(digit);
  await webKit.expectText('Te faltan 9 sellos');
  await inspect(webKit, 'till-serving');
});

test("a shop's own logo, stamp and milestones", async ({ webKit, admin }) => {
  const { shop, regular } = await setBrandedScene(admin);
  await webKit.goto(`${front.url}/view/${shop.slug}#c=${regular.id}`);
  await webKit.expectText('Te esperan 2 regalos.');
  const stampWidth = (): number | undefined => document.querySelector('use')?.getBBox().width;
  await expect.poll(() => webKit.evaluate(stampWidth)).toBeGreaterThan(0);
  await inspect(webKit, 'branded-card');
  await webKit.press('Consultar otro número');
  await webKit.press('¿Primera vez? Regístrate');
  await webKit.expectText('Cumpleaños');
  await inspect(webKit, 'branded-enrolment');
  await signIn(webKit, shop.owner, '/app/tarjeta');
  await inspectAll(webKit, ['/app/tarjeta', '/app/cartel']);
});

test('a card with its key, and the cards that the phone keeps', async ({ webKit, admin }) => {
  const { shop, regular } = await setBrandedScene(admin);
  await inspectAll(webKit, ['/mis-tarjetas']);
  await webKit.goto(front.url + (await shop.keyedPath(regular)));
  await webKit.press('Tus movimientos');
  await webKit.press('Tu cumpleaños Dinos cuándo es');
  await webKit.expectText('Saldo:');
  expect(await webKit.evaluate(() => location.hash)).toBe(`#c=${regular.id}`);
  await inspect(webKit, 'own-card');
  await webKit.press('Guardar en este celular');
  await webKit.press('Mis tarjetas');
  await webKit.expectText('Abrir la de');
  await inspect(webKit, 'my-cards');
});

test('the public pages', async ({ webKit }) => {
  await webKit.goto(front.url);
  await webKit.forgetCookies();
  await inspectAll(webKit, [
    '/',
    '/pricing',
    '/terminos',
    '/login',
    '/register',
    '/restablecer',
    '/confirmar-email#codigo=1',
    '/admin',
    '/no-existe',
    ...['guia', 'style-guide', 'changelog', 'flujos'].map((name) => `/docs/${name}`),
    `/invitacion#codigo=${await scene.shop.invite('auditor')}`,
    `/privacidad/${scene.shop.slug}`,
  ]);
});

test("the owner's pages", async ({ webKit }) => {
  const { id } = scene.regular;
  await signIn(webKit, scene.shop.owner, '/app/dashboard');
  const pages = [
    'dashboard',
    'tarjeta',
    'vote',
    'nuevo-cliente',
    'cartel',
    'importar',
    'metricas',
    'equipo',
    'ajustes',
    `editar-cliente/${id}`,
    `historial/${id}`,
    `fusionar/${id}`,
    'auditoria',
  ];
  await inspectAll(
    webKit,
    pages.map((name) => `/app/${name}`),
  );
  await webKit.press('Reproducir');
  await webKit.expectText('tras el evento');
  await inspect(webKit, 'replay');
});

test('a shop with every rule of the programme', async ({ webKit, server }) => {
  const { shop, regular } = await setProgrammeScene(server);
  await signIn(webKit, shop.owner, '/app/caja');
  await webKit.expectText('Escanear QR');
  for (const digit of regular.phone) await webKit.press(digit);
  await webKit.expectText('Regalo de bienvenida');
  await inspect(webKit, 'till-amount');
  await inspectAll(webKit, [
    '/app/programa',
    `/app/historial/${regular.id}`,
    `/condiciones/${shop.slug}`,
  ]);
});

test('a shop with branches, a partner and stamps to approve', async ({ webKit, server }) => {
  const { shop, partner, held } = await setTeamScene(server);
  await signIn(webKit, partner, '/app/dashboard');
  await webKit.expectText('por aprobar');
  await inspect(webKit, 'offered');
  await signIn(webKit, shop.owner, '/app/dashboard');
  await inspectAll(webKit, [
    ...['pendientes', 'metricas', 'equipo', 'ajustes', 'cuenta', 'seguridad'].map(
      (name) => `/app/${name}`,
    ),
    `/app/historial/${held.id}`,
    '/nuevo-negocio',
  ]);
  await signIn(webKit, (await setClosedShop(server)).owner, '/app/dashboard');
  await webKit.expectText('Reabrir');
  await inspect(webKit, 'closed');
});

test('a tablet is paired, starts a shift and has a stamp held', async ({ webKit, server }) => {
  const { shop, branch, regular } = await setBranchesScene(server);
  await signIn(webKit, shop.owner, '/app/caja');
  await webKit.press('¿En qué sucursal estás? Elegir');
  await inspect(webKit, 'branch-question');
  await inspectAll(webKit, [`/app/cartel?sucursal=${branch.id}`, '/app/sucursales']);
  await webKit.press('Agregar caja');
  await webKit.type('Nombre de la caja', 'Patio');
  await webKit.press('Crear código');
  await webKit.expectText('Sirve una sola vez');
  await inspect(webKit, 'till-code');

  await inspectAll(webKit, [`/vincular#codigo=${(await addTill(shop, branch, 'Entrada')).code}`]);
  await webKit.press('Vincular');
  await webKit.expectText('¿Quién atiende?');
  await inspect(webKit, 'shift-names');
  await webKit.press('Lupita');
  for (const digit of PINS.Lupita) await webKit.press(digit);
  await inspect(webKit, 'shift-pin');
  await webKit.press('Entrar');
  await webKit.expectText('Escanear QR');
  for (const digit of regular.phone) await webKit.press(digit);
  await webKit.press('Dar sello');
  await webKit.expectText('Espera la aprobación del dueño');
  await inspect(webKit, 'till-held');
});

test("a shop's messages, and a customer's key, which scans", async ({ webKit, server }) => {
  const { shop, promotion, regular } = await setMessagesScene(server);
  await signIn(webKit, shop.owner, '/app/mensajes');
  await inspect(webKit, 'messages');
  await webKit.press('Cambiar');
  await webKit.expectText('Así se verá');
  await inspect(webKit, 'win-back');
  await webKit.goto(`${front.url}/app/mensajes/${promotion.id}`);
  await webKit.press('Ir a la lista');
  await inspect(webKit, 'promotion');

  await webKit.goto(`${front.url}/app/historial/${regular.id}`);
  await webKit.press('Promociones: sí');
  await inspect(webKit, 'consent');
  await webKit.press('No le he preguntado');
  await webKit.press('Pasar a su celular');
  await webKit.expectText('Enviar por WhatsApp');
  expect(await scan(await inspect(webKit, 'card-key'))).toBe(
    server.url + (await shop.keyedPath(regular)),
  );
});

test("a shop's keys and webhooks, and the API's reference", async ({
  webKit,
  server,
  receiver,
}) => {
  const { shop, failing, gone } = await setIntegrationsScene(server, receiver);
  await signIn(webKit, shop.owner, INTEGRATIONS);
  await inspect(webKit, 'integrations');
  await webKit.press('Nueva clave');
  await webKit.type('Nombre de la clave', 'Tienda en línea');
  await inspect(webKit, 'new-key');
  await webKit.press('Crear clave');
  await webKit.expectText('no se vuelve a mostrar');
  await inspect(webKit, 'key');
  await webKit.goto(`${front.url}${INTEGRATIONS}/${gone.id}`);
  await inspect(webKit, 'webhook-off');
  await webKit.goto(`${front.url}${INTEGRATIONS}/${failing.id}`);
  await webKit.press('Enviar prueba');
  await webKit.expectText('La prueba falló.');
  await inspect(webKit, 'webhook');
  await inspectAll(webKit, ['/docs/api#record_sale']);
});

test("the admin's pages", async ({ webKit, admin }) => {
  await signIn(webKit, admin, '/admin/dashboard');
  await inspectAll(webKit, [
    '/admin/dashboard',
    '/admin/actividad',
    '/admin/administradores',
    `/admin/auditoria/${scene.shop.id}`,
  ]);
});

async function signIn(webKit: WebKit, { email }: Account, path: string): Promise<void> {
  await webKit.goto(front.url);
  await webKit.forgetCookies();
  await webKit.goto(front.url + path);
  await webKit.type('Contraseña', PASSWORD);
  await webKit.type('Email', email);
  await webKit.press('Iniciar Sesión');
  await expect.poll(() => webKit.evaluate(() => location.pathname)).toBe(path);
}

async function scan(picture: string): Promise<string> {
  const { stdout } = await promisify(execFile)('zbarimg', [
    '--quiet',
    '--raw',
    '--nodbus',
    picture,
  ]);
  return stdout.trim();
}

async function inspectAll(webKit: WebKit, paths: string[]): Promise<void> {
  for (const path of paths) {
    await webKit.goto(front.url + path);
    await inspect(
      webKit,
      path
        .replace(/[#?].*|\/[\da-f-]{36}/, '')
        .replaceAll('/', '-')
        .slice(1) || 'landing',
    );
  }
}

/** Checks the layout once the page is still, and returns the path of its screenshot. */
async function inspect(webKit: WebKit, name: string): Promise<string> {
  const isStill = (): boolean =>
    Boolean(document.querySelector('h1')) &&
    !document.body.textContent?.includes('Cargando...') &&
    document.fonts.status === 'loaded' &&
    document.getAnimations().every(({ playState }) => playState !== 'running');
  await expect.poll(() => webKit.evaluate(isStill), { message: `${name} settles` }).toBe(true);
  const path = test.info().outputPath(`${name}.png`);
  await writeFile(path, await webKit.screenshot());
  expect(await webKit.evaluate(() => innerWidth)).toBeLessThanOrEqual(PHONE_WIDTH);
  expect.soft(await webKit.evaluate(layoutFaults), name).toEqual([]);
  return path;
}
