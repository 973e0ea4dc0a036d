import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { outage } from '../api/transport';
import type { Answer } from '../api/types';
import { type Loader, loaderOf } from './loader';
import { pagerOf } from './pager';
import { LOADING, type Remote } from './remote';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

interface Rig {
  loader: Loader<string, string>;
  shown: () => Remote<string>;
  /** Answers the oldest request that is still waiting. */
  answer: (answer: Answer<string>) => Promise<unknown>;
  waitingCount: () => number;
}

function rig(): Rig {
  const waiting: ((answer: Answer<string>) => void)[] = [];
  let shown: Remote<string> = LOADING;
  return {
    loader: loaderOf<string, string>({
      read: () => new Promise((resolve) => waiting.push(resolve)),
      keep(remote) {
        shown = remote;
      },
    }),
    shown: () => shown,
    answer(answer) {
      waiting.shift()?.(answer);
      return vi.advanceTimersByTimeAsync(0);
    },
    waitingCount: () => waiting.length,
  };
}

test('an answer about a subject that has left the screen is dropped', async () => {
  const { loader, shown, answer } = rig();
  loader.open('ana');
  loader.open('beto');
  await answer({ data: 'of Ana' });
  expect(shown()).toEqual(LOADING);
  loader.close();
  await answer({ data: 'of Beto' });
  expect(shown()).toEqual(LOADING);
});

test('a burst of changes costs one more read, and starves none', async () => {
  const { loader, shown, answer, waitingCount } = rig();
  loader.open('ana');
  for (let change = 0; change < 5; change++) loader.refresh();
  await answer({ data: 'first' });
  expect([shown().value, waitingCount()]).toEqual(['first', 1]);
  await answer({ data: 'second' });
  expect([shown().value, waitingCount()]).toEqual(['second', 0]);
});

test("a read that began before a write's answer does not undo it", async () => {
  const { loader, shown, answer, waitingCount } = rig();
  loader.open('ana');
  loader.put('after the write');
  await answer({ data: 'before the write' });
  expect([shown().value, waitingCount()]).toEqual(['after the write', 1]);
});

test('an outage leaves the value on screen and is retried; a refusal replaces it', async () => {
  const { loader, shown, answer } = rig();
  loader.open('ana');
  await answer({ data: 'known' });
  loader.refresh();
  await answer({ error: outage() });
  expect(shown().value).toBe('known');
  await vi.advanceTimersByTimeAsync(5_000);
  await answer({ error: { ...outage(), status: 404 } });
  expect(shown().status).toBe('failed');
});

test('a list adds a page once, keeps its length on a refresh, and starts short again', async () => {
  let edition = 1;
  let items: string[] | undefined;
  const pager = pagerOf<string, string>({
    read: async (name, cursor = '1') => ({
      data: { items: [`${name} ${edition}.${cursor}`], nextCursor: String(Number(cursor) + 1) },
    }),
    keep(list) {
      items = list.value?.items;
    },
  });
  await pager.open('ana');
  await Promise.all([pager.loadMore(), pager.loadMore()]);
  edition = 2;
  await pager.refresh();
  expect(items).toEqual(['ana 2.1', 'ana 2.2']);
  await Promise.all([pager.loadMore(), pager.open('beto')]);
  expect(items).toEqual(['beto 2.1']);
});
