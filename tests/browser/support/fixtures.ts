import { mkdir } from 'node:fs/promises';
import { test as base, expect } from '@playwright/test';
import { Account, Shop } from './accounts';
import { setClock } from './clock';
import { Front } from './front';
import { PushService } from './pushService';
import { Server } from './server';
import { WebhookReceiver } from './webhookReceiver';

export { expect };

/** All of a test's requests come from one address. */
const UNLIMITED = '--no-rate-limits';
/** The push service and the webhooks' receiver are on loopback. */
const LOOPBACK_PUSH = '--allow-private-targets';
const OPERATOR = ['--operator-name', 'Operadora de Prueba', '--operator-email', 'hola@example.com'];

interface TestFixtures {
  /** A new business on the shared server. */
  shop: Shop;
  /** Starts a server that only this test uses, to stop it, to find it empty or to meet its limits. */
  launchServer: (...flags: string[]) => Promise<Server>;
  /** Starts such a server at an instant, with a way to move its clock. */
  launchAt: (
    instant: string,
  ) => Promise<{ server: Server; moveTo: (instant: string) => Promise<void> }>;
  /** Puts a reverse proxy before a server. */
  openFront: (server: Server) => Promise<Front>;
  pushService: PushService;
  receiver: WebhookReceiver;
}

interface WorkerFixtures {
  server: Server;
  admin: Account;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the dependencies from it
    async ({}, use) => {
      const server = await Server.launch([UNLIMITED, LOOPBACK_PUSH, ...OPERATOR]);
      await use(server);
      await server.dispose();
    },
    { scope: 'worker', timeout: 90_000 },
  ],

  admin: [async ({ server }, use) => use(await Account.admin(server)), { scope: 'worker' }],

  baseURL: ({ server }, use) => use(server.url),

  shop: async ({ server }, use) => use(await Shop.register(server)),

  async launchServer({ page }, use) {
    const servers: Server[] = [];
    await use(async (...flags) => {
      const server = await Server.launch(flags);
      servers.push(server);
      return server;
    });
    await page.close();
    for (const server of servers) await server.dispose();
  },

  async launchAt({ launchServer }, use, testInfo) {
    await mkdir(testInfo.outputDir, { recursive: true });
    const file = testInfo.outputPath('clock');
    await use(async (start) => {
      await setClock(file, start);
      const server = await launchServer('--clock-file', file, UNLIMITED);
      return { server, moveTo: (instant) => setClock(file, instant) };
    });
  },

  async openFront({ page }, use) {
    const fronts: Front[] = [];
    await use(async (server) => {
      const front = await Front.open(server);
      fronts.push(front);
      return front;
    });
    await page.close();
    for (const front of fronts) front.close();
  },

  async pushService({ context }, use) {
    const pushService = await PushService.open(context);
    await use(pushService);
    pushService.close();
  },

  async receiver({ server }, use) {
    const receiver = await WebhookReceiver.open();
    await use(receiver);
    // No retry may reach whatever takes its port next.
    if (receiver.wasNamed)
      await server.sql(`delete from webhooks where url like '${receiver.url('/%')}'`);
    receiver.close();
  },

  /** Every test also fails on an uncaught exception, a CSP violation or a logged error. */
  async page({ page }, use) {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      // Chromium logs each refused request, and many tests are about refusals.
      const isRefusal = /Failed to (load resource|fetch dynamically)/.test(message.text());
      if (message.type() === 'error' && !isRefusal) errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});
