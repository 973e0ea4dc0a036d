import { expect, type Locator, type Page } from '@playwright/test';
import { PASSWORD } from './accounts';
import type { Server } from './server';
import { watchTaps } from './watchTaps';

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

const DOUBLE_TAP_GAP_MS = 160;

type Scope = Page | Locator;

export function button(scope: Scope, name: string): Locator {
  return scope.getByRole('button', { name, exact: true });
}

export function link(scope: Scope, name: string): Locator {
  return scope.getByRole('link', { name, exact: true });
}

export function field(scope: Scope, label: string): Locator {
  return scope.getByLabel(label, { exact: true });
}

export function heading(scope: Scope, name: string): Locator {
  return scope.getByRole('heading', { name, exact: true });
}

export function row(page: Page, text: string): Locator {
  return page.getByRole('row').filter({ hasText: text });
}

export function itemsOf(page: Page, listName: string): Locator {
  return page.getByRole('list', { name: listName, exact: true }).getByRole('listitem');
}

/** The number under a label in a row of headline figures. */
export function figure(page: Page, label: string): Locator {
  return page.locator(`dt:text-is("${label}") + dd`);
}

/** Fills in fields by their labels, and presses the button if one is named. */
export async function fill(
  scope: Scope,
  values: Record<string, string>,
  submit?: string,
): Promise<void> {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
  if (submit) await button(scope, submit).click();
}

export function signIn(page: Page, email: string, password = PASSWORD): Promise<void> {
  return fill(page, { Email: email, Contraseña: password }, 'Iniciar Sesión');
}

export function lookUp(page: Page, phone: string): Promise<void> {
  return fill(page, { 'Número de Teléfono': phone }, 'Ver mi tarjeta');
}

export async function expectTexts(scope: Scope, ...texts: string[]): Promise<void> {
  for (const text of texts) await expect(scope.getByText(text, { exact: true })).toBeVisible();
}

export async function expectStamps(page: Page, filled: number): Promise<void> {
  await expect(
    page.getByRole('img', { name: `${filled} de 10 sellos`, exact: true }),
  ).toBeVisible();
  await expect(page.locator('[data-slot="filled"]')).toHaveCount(filled);
}

/** Waits until a page has its heading, and nothing on it is loading or busy. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator('h1')).toBeVisible();
  await expect(page.getByText('Cargando...').or(page.locator('[aria-disabled]'))).toHaveCount(0);
}

/** Drops the page's requests to a route, such as "POST /stamps", until `unrouteAll`. */
export async function cut(page: Page, target: string): Promise<void> {
  const [method, path] = target.split(' ');
  await page.route(addressOf(path), (route) =>
    route.request().method() === method ? route.abort() : route.fallback(),
  );
}

/** Drops the page's reads of a path, until the returned function has pressed "Reintentar". */
export async function cutUntilRetry(page: Page, path: string): Promise<() => Promise<void>> {
  let pressed: Promise<void> | undefined;
  await page.route(addressOf(path), async (route) => {
    if (route.request().method() !== 'GET') return route.fallback();
    if (!pressed) return route.abort();
    // The page also retries unasked, and an answer to that would take the button away.
    await pressed;
    await route.fallback();
  });
  return () => {
    pressed = button(page, 'Reintentar').click();
    return pressed;
  };
}

function addressOf(path = ''): RegExp {
  return new RegExp(`/api/v1.*${path}(\\?.*)?$`);
}

/** Does something with no network at all, where a write fails for certain. */
export async function whileOffline(page: Page, act: () => Promise<unknown>): Promise<void> {
  await page.context().setOffline(true);
  await act();
  await page.context().setOffline(false);
}

/** Leaves the streams that the page opens from now on hanging, so that it hears of no change. */
export function deafen(page: Page): Promise<unknown> {
  return page.context().route(/\/api\/v1\/.*\/(changes|stream)/, () => {});
}

/** Taps a spot twice, 160 ms apart, and checks that the second tap pressed nothing. */
export async function doubleTap(control: Locator): Promise<void> {
  const page = control.page();
  await control.click({ trial: true });
  // What is still loading could move the control from under the finger.
  await expect(page.getByText('Cargando...')).toHaveCount(0);
  await page.evaluate(() => document.fonts.ready.then(() => undefined));
  await control.hover();
  const taps = await page.evaluateHandle(watchTaps, DOUBLE_TAP_GAP_MS);
  const tap = (): Promise<void> => page.mouse.down().then(() => page.mouse.up());

  await tap();
  await taps.evaluate(({ secondIsDue }) => secondIsDue);
  await tap();
  expect(await taps.evaluate(({ finish }) => finish())).toHaveLength(1);
}

/** Tells the page that its tab is in view again. A headless browser never hides one. */
export function comeBackTo(page: Page): Promise<unknown> {
  return page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}

/** Lets requests reach the server and commit, then drops their answers, until `unrouteAll`. */
export async function loseAnswer(
  page: Page,
  server: Server,
  pattern: string | RegExp,
): Promise<void> {
  await page.route(pattern, async (route) => {
    if (route.request().method() === 'GET') return route.fallback();
    const url = route.request().url().replace(server.url, server.loopbackUrl);
    await route.fetch({ url, headers: await route.request().allHeaders() });
    await route.abort();
  });
}

/** Presses a control, and returns the path of the file that it downloads. */
export async function downloaded(page: Page, control: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return download.path();
}

export function chooseFile(page: Page, content: string | Buffer): Promise<void> {
  const file = { name: 'clientes.csv', mimeType: 'text/csv', buffer: Buffer.from(content) };
  return page.getByLabel('Elegir archivo').setInputFiles(file);
}

/** Holds the page's requests to a path until the returned function is called. */
export async function hold(
  page: Page,
  path: string,
  options?: { times: number },
): Promise<() => void> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(
    new RegExp(`/api/v1.*${path}$`),
    async (route) => {
      await released;
      await route.fallback();
    },
    options,
  );
  return release;
}

/** Stops the page's clock, so that only `page.clock.runFor` moves it. */
export async function stopClock(page: Page): Promise<void> {
  await page.clock.pauseAt(Date.now() + 5_000);
}

/** Shows that something lasts exactly this long on a stopped clock. */
export async function expectLasts(
  page: Page,
  locator: Locator,
  milliseconds: number,
): Promise<void> {
  await expect(locator).toBeVisible();
  await page.clock.runFor(milliseconds - 1);
  await expect(locator).toBeVisible();
  await page.clock.runFor(1);
  await expect(locator).toBeHidden();
}

/** All that the device and the tab have stored, as one text. */
export function stored(page: Page): Promise<string> {
  return page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
}

export async function manifestOf(page: Page): Promise<Record<string, unknown>> {
  const { errors, data } = await (await page.context().newCDPSession(page)).send(
    'Page.getAppManifest',
  );
  return { errors, ...JSON.parse(data || '{}') };
}
