import { failureOf } from '../api/failure';
import type { Answer, Page, Problem } from '../api/types';
import { toast } from '../toasts/toastStore';
import { loaderOf, type Remote, ready } from './remote';

type PageRequest<Item> = (cursor?: string) => Promise<Answer<Page<Item>>>;

export interface Pager<Item> {
  /** Replaces the list with the first page of another. */
  load: (request: PageRequest<Item>) => Promise<Problem | undefined>;
  loadMore: () => Promise<void>;
  edit: (change: (items: Item[]) => Item[]) => void;
}

/** Manages a list that a store holds and that the server sends a page at a time. */
export function pagerOf<Item>(
  read: () => Remote<Page<Item>>,
  keep: (list: Remote<Page<Item>>) => void,
): Pager<Item> {
  let shownRequest: PageRequest<Item> | undefined;
  let latestRequest: PageRequest<Item> | undefined;
  const loadFirstPage = loaderOf<Page<Item>>((list) => {
    shownRequest = latestRequest;
    keep(list);
  });

  return {
    load(request) {
      latestRequest = request;
      return loadFirstPage(request());
    },

    async loadMore() {
      const request = shownRequest;
      const cursor = read().value?.nextCursor;
      if (!request || !cursor) return;
      const { data, error } = await request(cursor);
      const shown = read().value;
      if (request !== shownRequest || shown?.nextCursor !== cursor) return;
      if (error) toast.failure(failureOf(error, 'No se pudieron cargar más resultados.'));
      else keep(ready({ items: [...shown.items, ...data.items], nextCursor: data.nextCursor }));
    },

    edit(change) {
      const shown = read().value;
      if (shown) keep(ready({ ...shown, items: change(shown.items) }));
    },
  };
}
