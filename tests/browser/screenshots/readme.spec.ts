import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { Account } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { type Scene, setScene } from '../support/scene';
import { button, expectStamps, heading, itemsOf, lookUp, PHONE } from '../support/screen';
import { REPOSITORY } from '../support/server';
import { typePhone } from '../support/till';

let scene: Scene;

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test.beforeAll(async ({ server }) => {
  scene = await setScene(server, 'ana@example.com');
});

test.use({ viewport: { width: 1280, height: 760 } });

test('desktop', async ({ page }) => {
  await page.goto('/');
  await expect(heading(page, 'Cafeterías')).toBeVisible();
  await capture(page, 'landing');

  await scene.shop.owner.visit(page, '/app/dashboard');
  await expect(button(page, 'Redimir')).toBeVisible();
  await capture(page, 'dashboard');

  await page.goto(`/app/historial/${scene.regular.id}`);
  await expect(itemsOf(page, 'Movimientos').first()).toBeVisible();
  await capture(page, 'history');

  await page.goto('/app/auditoria');
  await expect(itemsOf(page, 'Eventos').first()).toBeVisible();
  await capture(page, 'audit');
});

test('insights, from the months of history in the demonstration', async ({
  page,
  launchServer,
}) => {
  const server = await launchServer('--demo');
  await expect.poll(() => server.output, { timeout: 60_000 }).toContain('Lealtad is ready');
  const email = /\S+@\S+/.exec(server.output)?.[0];
  const password = /password is (\S+)/.exec(server.output)?.[1];
  await (await Account.open(server, '/auth/login', { email, password })).visit(
    page,
    '/app/metricas',
  );
  await expect(heading(page, 'Visitas')).toBeVisible();
  await capture(page, 'insights');
});

test.describe(() => {
  test.use({ viewport: PHONE, deviceScaleFactor: 2 });

  test('phone', async ({ page, server }) => {
    await page.goto(`/view/${scene.shop.slug}`);
    await lookUp(page, scene.regular.phone);
    await expectStamps(page, 7);
    await capture(page, 'phone-card');

    await scene.shop.owner.visit(page, '/app/dashboard');
    await expect(button(page, 'Redimir')).toBeVisible();
    await capture(page, 'phone-counter');

    await scene.shop.owner.visit(page, '/app/caja', server.loopbackUrl);
    await typePhone(page, scene.regular.phone);
    await expectStamps(page, 7);
    await capture(page, 'phone-till');

    await scene.shop.owner.visit(page, '/app/tarjeta');
    await expectStamps(page, 3);
    await capture(page, 'phone-editor');
  });
});

async function capture(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(REPOSITORY, 'docs/screenshots', `${name}.png`) });
}
