import createClient from 'openapi-fetch';
import { afterEach, expect, test, vi } from 'vitest';
import { resetStores } from '../store/createStore';
import { idempotency } from './idempotency';
import type { paths } from './schema';

afterEach(() => vi.useRealTimers());

/** Returns a function that gives stamps, gets the given status back, and tells the key it sent. */
function till(): (
  status: number,
  quantity?: number,
  customerId?: string,
) => Promise<string | null> {
  const client = createClient<paths>({ baseUrl: 'http://lealtad.test' });
  client.use(idempotency());
  return async (status, quantity = 1, customerId = 'ana') => {
    const { response } = await client.POST(
      '/businesses/{businessId}/customers/{customerId}/stamps',
      {
        params: { path: { businessId: 'cafe', customerId } },
        body: { quantity },
        fetch: async ({ headers }) => new Response('{}', { status, headers }),
      },
    );
    return response.headers.get('Idempotency-Key');
  };
}

test.each([429, 500, 503])('a write answered %i is retried under the same key', async (status) => {
  const stamp = till();
  const key = await stamp(status);
  expect(key).toMatch(/^[0-9a-f]{32}$/);
  expect(await stamp(200)).toBe(key);
});

test.each([200, 409, 422])('after a %i the same write is a new one', async (status) => {
  const stamp = till();
  expect(await stamp(status)).not.toBe(await stamp(200));
});

test('serving someone else in between does not lose the key', async () => {
  const stamp = till();
  const key = await stamp(503);
  expect(await stamp(200, 1, 'beto')).not.toBe(key);
  expect(await stamp(200)).toBe(key);
});

test('a different write to the same address ends the retry', async () => {
  const stamp = till();
  const key = await stamp(503);
  expect(await stamp(200, 2)).not.toBe(key);
  expect(await stamp(200)).not.toBe(key);
});

test('a key is kept for five minutes, and never past a sign-out', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const stamp = till();
  const key = await stamp(503);
  vi.advanceTimersByTime(299_999);
  expect(await stamp(503)).toBe(key);
  vi.advanceTimersByTime(300_000);
  const nextKey = await stamp(503);
  expect(nextKey).not.toBe(key);
  resetStores();
  expect(await stamp(200)).not.toBe(nextKey);
});
