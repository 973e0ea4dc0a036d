import { execFile, spawn } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import type { Customer } from '../../../web/src/shared/api/types';
import type { Shop } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { createKey } from '../support/integrations';
import { REPOSITORY } from '../support/server';
import { blocksOf } from './blocks';
import { openLoyverse, type Receipt, TOKEN } from './loyverse';

const run = promisify(execFile);
const PATH = process.env.PATH;

async function balances(shop: Shop): Promise<Record<string, number>> {
  const { items } = await shop.call<{ items: Customer[] }>('GET', '/customers');
  return Object.fromEntries(items.map(({ name, stamps }) => [name, stamps]));
}

/** It is inside the repository, so that Node finds the packages. */
async function workFolder(): Promise<string> {
  const folder = test.info().outputPath();
  await mkdir(folder, { recursive: true });
  return folder;
}

test('the guide runs as it is written, from a key to a verified webhook and a Loyverse receipt', async ({
  server,
  shop,
}) => {
  await shop.call('PATCH', '/program', { centavosPerStamp: 5000 });
  const receipts: Receipt[] = [
    { receipt_number: '1-1001', customer_id: 'luz', total_money: 159.9, tip: 20 },
    { receipt_number: '1-1002', total_money: 500 },
    { receipt_number: '1-1003', customer_id: 'phoneless', total_money: 500 },
    { receipt_number: '1-1004', customer_id: 'luz', total_money: 200 },
    { receipt_number: '1-1005', refund_for: '1-1004', total_money: 200 },
    { receipt_number: '1-1006', customer_id: 'luz', total_money: 50 },
    { receipt_number: '1-1007', refund_for: '1-1006', total_money: 10 },
  ];
  const loyverse = await openLoyverse(receipts, {
    luz: { name: 'Luz Ejemplo', phone_number: '+52 000 555 0102' },
    phoneless: { name: 'Sin Teléfono', phone_number: null },
  });
  const [cwd, PORT] = [await workFolder(), String(await getPort({ host: '127.0.0.1' }))];
  const env = {
    ...{
      PATH,
      PORT,
      LEALTAD: server.loopbackUrl,
      KEY: (await createKey(shop, 'Caja', 'manage')).key,
    },
    ...{ RECEIVER: `http://127.0.0.1:${PORT}`, LOYVERSE: loyverse.url, LOYVERSE_TOKEN: TOKEN },
  };

  const [script, answers] = [['set -euo pipefail'], [] as Record<string, unknown>[]];
  for (const { language, code } of await blocksOf('integrations.md')) {
    if (language === 'js') await writeFile(join(cwd, /\w+\.mjs/.exec(code)?.[0] ?? ''), code);
    // What a reader would fill in comes from `env`.
    if (language === 'sh' && !code.includes('example.com')) script.push(code);
    if (language === 'json') {
      script.push(`{ ${script.pop()}} > answer${answers.length}.json`);
      answers.push(JSON.parse(code));
    }
  }
  script.push('echo The end', 'read || kill $!');
  const shell = spawn('bash', ['-c', `trap 'kill $(jobs -p)' ERR\n${script.join('\n')}`], {
    cwd,
    env,
  });
  let output = '';
  for (const stream of [shell.stdout, shell.stderr]) {
    stream.on('data', (text) => {
      output += text;
    });
  }

  try {
    await expect.poll(() => output, { timeout: 30_000 }).toContain('The end');
    expect(answers).toHaveLength(4);
    for (const [number, shown] of answers.entries()) {
      const answer = await readFile(join(cwd, `answer${number}.json`), 'utf8');
      expect(JSON.parse(answer)).toMatchObject(shown);
    }
    const { customer } = JSON.parse(await readFile(join(cwd, 'answer0.json'), 'utf8'));
    await expect.poll(() => output, { timeout: 30_000 }).toContain(`reward.ready ${customer.id}`);
    expect((await fetch(env.RECEIVER, { method: 'POST', body: '{}' })).status).toBe(400);
    expect(await balances(shop)).toEqual({ 'Ana Ejemplo': 10, 'Luz Ejemplo': 3 });

    Object.assign(receipts[0] ?? {}, { cancelled_at: new Date().toISOString() });
    const SHOP = `${server.loopbackUrl}/api/v1/businesses/${shop.id}`;
    const again = await run('node', ['loyverse.mjs'], { cwd, env: { ...env, SHOP } });
    expect(again.stderr).toBe('');
    expect(await balances(shop)).toEqual({ 'Ana Ejemplo': 10, 'Luz Ejemplo': 1 });
  } finally {
    shell.stdin.end();
    loyverse.close();
  }
});

test('a client that is generated from the served document compiles and makes a sale', async ({
  server,
  shop,
}) => {
  const [cwd, api] = [await workFolder(), `${server.loopbackUrl}/api/v1`];
  const tool = (name: string, ...args: string[]) =>
    run(join(REPOSITORY, 'node_modules/.bin', name), args, { cwd, env: { PATH } });
  const client = `
    import createClient from 'openapi-fetch';
    import type { paths } from './api.js';

    const headers = { Authorization: 'Bearer ${(await createKey(shop, 'Caja', 'serve')).key}' };
    const lealtad = createClient<paths>({ baseUrl: '${api}', headers });
    const businessId = (await lealtad.GET('/auth/key')).data?.businessId ?? '';
    const params = { path: { businessId, orderId: 'mesa 4/17' } };
    const body = { orderId: 'mesa 4/17', phone: '0005550101', name: 'Ana Ejemplo', quantity: 3 };
    const sale = await lealtad.POST('/businesses/{businessId}/sales', { params, body });
    const found = await lealtad.GET('/businesses/{businessId}/sales/{orderId}', { params });
    const given: number | undefined = sale.data?.stampsGiven;
    console.log([sale.response.status, given, found.data?.customer.name].join());`;
  await writeFile(join(cwd, 'client.mts'), client);
  await writeFile(join(cwd, 'api.json'), await (await fetch(`${api}/openapi.json`)).text());

  await tool('openapi-typescript', 'api.json', '--output', 'api.d.ts');
  await tool(
    'tsc',
    ...'client.mts --strict --skipLibCheck --module nodenext --types node'.split(' '),
  );
  expect((await run('node', ['client.mjs'], { cwd })).stdout).toBe('201,3,Ana Ejemplo\n');
  expect(await balances(shop)).toEqual({ 'Ana Ejemplo': 3 });
});
