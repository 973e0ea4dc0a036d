import { api } from '@/shared/api/client';
import type { Customer, HistoryEntry, Page } from '@/shared/api/types';
import { CUSTOMER, customerParams, undoEntry } from '@/shared/customers/calls';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';

interface HistoryState {
  customer: Remote<Customer>;
  entries: Remote<Page<HistoryEntry>>;
  load: (customerId: string) => Promise<unknown>;
  loadMore: () => Promise<void>;
  undo: (position: number, reason?: string) => Promise<void>;
}

export const useHistoryStore = createStore<HistoryState>((set, get) => {
  const loadCustomer = loaderOf<Customer>((customer) => set({ customer }));
  const pager = pagerOf<HistoryEntry>(
    () => get().entries,
    (entries) => set({ entries }),
  );

  function refresh(customerId: string): Promise<unknown> {
    const params = customerParams(customerId);
    return Promise.all([
      loadCustomer(api.GET(CUSTOMER, { params })),
      pager.load((cursor) =>
        api.GET(`${CUSTOMER}/history`, { params: { ...params, query: { cursor } } }),
      ),
    ]);
  }

  return {
    customer: LOADING,
    entries: LOADING,
    loadMore: pager.loadMore,

    load(customerId) {
      set({ customer: LOADING, entries: LOADING });
      return refresh(customerId);
    },

    async undo(position, reason) {
      const id = get().customer.value?.id ?? '';
      if (await undoEntry(id, position, reason)) await refresh(id);
    },
  };
});
