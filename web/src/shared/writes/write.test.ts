import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { serverAnswered } from '../api/connectionStore';
import { resetStores } from '../store/createStore';
import { keptIntents, useDoubtStore } from './intent';
import { type Outcome, type Write, write } from './write';

/** The statuses that the server will answer with, in turn, and the keys that it was sent. */
let statuses: number[];
let keys: (string | null)[];

beforeEach(() => {
  vi.useFakeTimers();
  keys = [];
  const stored: Record<string, string> = Object.create({
    getItem: (key: string) => stored[key] ?? null,
    setItem: (key: string, value: string) => Object.assign(stored, { [key]: value }),
    removeItem: (key: string) => delete stored[key],
  });
  vi.stubGlobal('sessionStorage', stored);
  vi.stubGlobal('navigator', { onLine: true });
  vi.stubGlobal('fetch', async (url: string, { headers }: { headers: Headers }) => {
    if (url === '/readyz') return new Response();
    keys.push(headers.get('Idempotency-Key'));
    const status = statuses.shift() ?? 503;
    const type = { 'Content-Type': 'application/problem+json' };
    return new Response(
      JSON.stringify({ status, code: status === 401 ? 'not_signed_in' : 'other' }),
      { status, headers: type },
    );
  });
});

afterEach(() => {
  for (const doubt of useDoubtStore.getState().doubts) doubt.abandon();
  serverAnswered();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function signIn(options: Partial<Write<unknown>> = {}): Outcome {
  const body = { email: 'ana@example.com', password: 'secreta' };
  return write<unknown>({
    name: 'sample',
    what: 'la prueba',
    send: (client) => client.POST('/auth/login', { baseUrl: 'http://lealtad.test', body }),
    failure: 'No se pudo.',
    ...options,
  });
}

async function settled(outcome: Outcome): Promise<string | undefined> {
  let result: string | undefined = 'pending';
  outcome.then((failure) => {
    result = failure?.message;
  });
  await vi.advanceTimersByTimeAsync(60_000);
  return result;
}

test('a write in doubt is repeated under its key, through throttling, until it is known', async () => {
  statuses = [503, 429, 500, 200, 200];
  expect(await settled(signIn())).toBeUndefined();
  expect([keys.length, new Set(keys).size]).toEqual([4, 1]);
  await settled(signIn());
  expect(new Set(keys).size).toBe(2);
  expect(keptIntents()).toEqual([]);
});

test.each([409, 429, 500])(
  'a first answer of %i is a failure, and is not repeated',
  async (status) => {
    statuses = [status];
    expect(await settled(signIn())).toBe('No se pudo.');
    expect(keys).toHaveLength(1);
  },
);

test('a repeat that finds the sign-in ended does not claim that the write failed', async () => {
  statuses = [503, 401];
  expect(await settled(signIn())).toBe('No sabemos si se completó la prueba.');
});

test('a lane waits for the write before it', async () => {
  statuses = [503, 200, 200];
  signIn({ lane: 'plan' });
  await settled(signIn({ lane: 'plan' }));
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, false]);
});

test('an answer that comes after a change of account is dropped', async () => {
  statuses = [200];
  const onDone = vi.fn();
  const outcome = signIn({ onDone });
  resetStores();
  expect(await settled(outcome)).toBe('pending');
  expect(onDone).not.toHaveBeenCalled();
});

test("a secret write's body never reaches the tab's storage", async () => {
  statuses = [];
  await settled(signIn({ isSecret: true }));
  expect(keptIntents()).toEqual([{ key: keys[0], what: 'la prueba' }]);
});
