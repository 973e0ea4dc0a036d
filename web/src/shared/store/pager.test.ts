import { expect, test } from 'vitest';
import type { Answer, Page } from '../api/types';
import { resetStores } from './createStore';
import { type Pager, pagerOf } from './pager';
import { LOADING, type Remote } from './remote';

function list(): { pager: Pager<string>; items: () => string[] | undefined } {
  let remote: Remote<Page<string>> = LOADING;
  const pager = pagerOf<string>(
    () => remote,
    (next) => {
      remote = next;
    },
  );
  return { pager, items: () => remote.value?.items };
}

/** A list of two pages, which takes this long to answer. */
function pages(name: string, delayMs = 0): (cursor?: string) => Promise<Answer<Page<string>>> {
  return async (cursor) => {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    return { data: { items: [`${name} ${cursor ?? 1}`], nextCursor: cursor ? null : '2' } };
  };
}

test('a page asked for twice is added once', async () => {
  const { pager, items } = list();
  await pager.load(pages('ana'));
  await Promise.all([pager.loadMore(), pager.loadMore()]);
  expect(items()).toEqual(['ana 1', 'ana 2']);
});

test('a slow answer never replaces a newer search', async () => {
  const { pager, items } = list();
  await Promise.all([pager.load(pages('ana', 20)), pager.load(pages('beto'))]);
  expect(items()).toEqual(['beto 1']);
});

test("an old search's next page is not added to a new one", async () => {
  const { pager, items } = list();
  await pager.load(pages('ana', 20));
  await Promise.all([pager.loadMore(), pager.load(pages('beto'))]);
  expect(items()).toEqual(['beto 1']);
});

test('an answer that arrives after a sign-out is dropped', async () => {
  const { pager, items } = list();
  const loading = pager.load(pages('ana'));
  resetStores();
  await loading;
  expect(items()).toBeUndefined();
});
