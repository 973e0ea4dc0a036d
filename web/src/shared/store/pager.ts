import { failureOf } from '../api/failure';
import type { Answer, Page } from '../api/types';
import { toast } from '../toasts/toastStore';
import { type Loader, type LoaderOptions, loaderOf } from './loader';

export interface Pager<Subject, Item> extends Loader<Subject, Page<Item>> {
  loadMore: () => Promise<void>;
  edit: (change: (items: Item[]) => Item[]) => void;
}

interface PagerOptions<Subject, Item>
  extends Pick<LoaderOptions<Subject, Page<Item>>, 'keep' | 'onFailure'> {
  read: (subject: Subject, cursor: string | undefined) => Promise<Answer<Page<Item>>>;
}

/** A loader for a list that the server sends a page at a time. A refresh keeps its length. */
export function pagerOf<Item, Subject = void>({
  read,
  keep,
  onFailure,
}: PagerOptions<Subject, Item>): Pager<Subject, Item> {
  let shown: { subject: Subject; list: Page<Item> } | undefined;
  let pageCount = 1;

  const loader = loaderOf<Page<Item>, Subject>({
    onFailure,

    async read(subject) {
      let answer = await read(subject, undefined);
      for (let page = 1; page < pageCount && answer.data?.nextCursor; page++) {
        const next = await read(subject, answer.data.nextCursor);
        answer = next.error ? next : { ...next, data: joined(answer.data, next.data) };
      }
      return answer;
    },

    keep(remote, subject) {
      shown = remote.value && { subject, list: remote.value };
      if (!shown) pageCount = 1;
      keep(remote, subject);
    },
  });

  return {
    ...loader,

    async loadMore() {
      const cursor = shown?.list.nextCursor;
      if (!shown || !cursor) return;
      const { subject } = shown;
      const { data, error } = await read(subject, cursor);
      if (!shown || shown.subject !== subject || shown.list.nextCursor !== cursor) return;
      if (error) return toast.failure(failureOf(error, 'No se pudieron cargar más resultados.'));
      pageCount++;
      loader.put(joined(shown.list, data));
    },

    edit(change) {
      if (shown) loader.put({ ...shown.list, items: change(shown.list.items) });
    },
  };
}

function joined<Item>(first: Page<Item>, next: Page<Item>): Page<Item> {
  return { items: [...first.items, ...next.items], nextCursor: next.nextCursor };
}
