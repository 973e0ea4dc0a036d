import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test as base, expect } from '../support/fixtures';
import { deafen, doubleTap } from '../support/screen';
import { REPOSITORY } from '../support/server';
import { ACCOUNT_WRITES } from './accounts';
import { ADMIN_WRITES } from './admin';
import { BRAND_WRITES } from './brand';
import { BUSINESS_WRITES } from './business';
import { CUSTOMER_WRITES } from './customers';
import { INTEGRATION_WRITES } from './integrations';
import { MESSAGE_WRITES } from './messages';
import { OWN_CARD_WRITES } from './ownCard';
import { OWNERSHIP_WRITES } from './ownership';
import { SECURITY_WRITES } from './security';
import type { Setting, Stage } from './stage';
import { TILL_WRITES } from './tills';

const WRITES = {
  ...CUSTOMER_WRITES,
  ...OWN_CARD_WRITES,
  ...BUSINESS_WRITES,
  ...BRAND_WRITES,
  ...MESSAGE_WRITES,
  ...ACCOUNT_WRITES,
  ...SECURITY_WRITES,
  ...ADMIN_WRITES,
  ...OWNERSHIP_WRITES,
  ...TILL_WRITES,
  ...INTEGRATION_WRITES,
};
const CHECKING = 'Comprobando si se completó';
const SOURCE = join(REPOSITORY, 'web/src');

const test = base.extend<{ setting: Setting }>({
  async setting({ page, shop, admin, server, openFront, pushService, receiver }, use) {
    const front = await openFront(server);
    const open: Setting['open'] = async (path, account) => {
      await account?.takeOver(page, front.plainUrl);
      await page.goto(front.plainUrl + path);
    };
    await use({ page, shop, admin, server, front, pushService, receiver, open });
  },
});

// It is one long file, which a single worker would be left to finish alone.
test.describe.configure({ mode: 'parallel' });
test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('the table has every write that the app makes, and there is no other way to write', async () => {
  const names: string[] = [];
  const clientMakers: string[] = [];
  for (const file of await readdir(SOURCE, { recursive: true })) {
    if (!/(?<!\.test|\.d)\.tsx?$/.test(file)) continue;
    const code = await readFile(join(SOURCE, file), 'utf8');
    const calls = /(?<!function )\b(?:write|attemptWrite)(?:<\w+>)?\((?:\{\s*name: '(\w+)')?/g;
    for (const [, name = `unnamed in ${file}`] of code.matchAll(calls)) names.push(name);
    if (/\b(clientOver|createClient|fetch|sendBeacon|XMLHttpRequest)[(<]/.test(code))
      clientMakers.push(file);
  }
  expect(names.sort()).toEqual(Object.keys(WRITES).sort());
  expect(clientMakers.sort()).toEqual([
    'shared/api/client.ts',
    'shared/api/connectionStore.ts',
    'shared/api/transport.ts',
    'shared/writes/write.ts',
  ]);
});

for (const [name, arrange] of Object.entries(WRITES)) {
  test(`${name}: a double tap on a screen that missed a change`, async ({ setting }) => {
    await deafen(setting.page);
    const stage = await arrange(setting);
    const acceptedKeys = watch(setting, stage, async () => 'pass');
    await expect(stage.control).toBeEnabled();
    await stage.elsewhere();
    await doubleTap(stage.control);
    await nudge(setting, stage);
    await stage.check();
    expect(acceptedKeys.size).toBe(1);
  });

  test(`${name}: a lost answer, then a slow one that a change overtakes`, async ({ setting }) => {
    const { page } = setting;
    const stage = await arrange(setting);
    const doubt = page.getByText(stage.doubt ?? CHECKING);
    let answerCount = 0;
    let isOvertaken = false;
    const acceptedKeys = watch(setting, stage, async () => {
      if (++answerCount === 1) return 'lose';
      await expect.poll(() => isOvertaken, { intervals: [20] }).toBe(true);
      return 'pass';
    });

    await stage.control.click();
    await expect(doubt).toBeVisible();
    await expect(async () => {
      await nudge(setting, stage);
      expect(answerCount).toBeGreaterThan(1);
    }).toPass({ intervals: [100] });
    await stage.elsewhere();
    await expect(page.getByText('No se pudo')).toBeHidden();
    isOvertaken = true;
    await expect(doubt).toBeHidden();
    await stage.check();
    expect(acceptedKeys.size).toBe(1);
  });
}

/** Meddles with the answers to the stage's request, and collects the keys that the server took. */
function watch(
  { front }: Setting,
  { request }: Stage,
  meddle: () => Promise<'pass' | 'lose'>,
): Set<unknown> {
  const acceptedKeys = new Set();
  const [method, ending = ''] = request.split(' ');
  front.meddle = async (sent, status) => {
    if (sent.method !== method || !sent.url?.split('?')[0]?.endsWith(ending)) return 'pass';
    // The preview of an import is a POST that writes nothing.
    if (sent.url.includes('dryRun=true')) return 'pass';
    if (status < 300) acceptedKeys.add(sent.headers['idempotency-key']);
    return meddle();
  };
  return acceptedKeys;
}

/** Spares the wait for the till's next round of sending. */
async function nudge({ page }: Setting, { doubt, afterTap }: Stage): Promise<void> {
  afterTap?.();
  if (doubt) await page.evaluate(() => dispatchEvent(new Event('online')));
}
