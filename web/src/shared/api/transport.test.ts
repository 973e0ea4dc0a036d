import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { serverAnswered, useConnectionStore } from './connectionStore';
import { sendWithin } from './transport';

const send = (): Promise<Response> => sendWithin(60_000)(new Request('http://lealtad.test/slow'));

beforeEach(() => vi.useFakeTimers());

afterEach(() => {
  serverAnswered();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a proxy's error page becomes a problem, and counts as no answer", async () => {
  vi.stubGlobal('fetch', async () => new Response('<h1>Bad Gateway</h1>', { status: 502 }));
  expect(await (await send()).json()).toMatchObject({ status: 503, code: 'unavailable' });
  await vi.advanceTimersByTimeAsync(10_000);
  expect(useConnectionStore.getState().isOffline).toBe(true);
});

test("a proxy's refusal is an outage, but leaves no write in doubt", async () => {
  vi.stubGlobal('fetch', async () => new Response('<h1>Too large</h1>', { status: 413 }));
  expect(await (await send()).json()).toMatchObject({ status: 502, code: 'unavailable' });
});

test('one slow request on a healthy server is not an outage', async () => {
  vi.stubGlobal('fetch', (target: unknown) =>
    target === '/readyz' ? Promise.resolve(new Response()) : new Promise(() => {}),
  );
  send();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(useConnectionStore.getState().isOffline).toBe(false);
});
