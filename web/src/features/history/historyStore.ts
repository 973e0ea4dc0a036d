import { api } from '@/shared/api/client';
import type { Customer, HistoryEntry, Page } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';

const CUSTOMER = '/businesses/{businessId}/customers/{customerId}';

interface HistoryState {
  customer: Remote<Customer>;
  entries: Remote<Page<HistoryEntry>>;
  load: (customerId: string) => Promise<unknown>;
  loadMore: () => Promise<void>;
}

export const useHistoryStore = createStore<HistoryState>((set, get) => {
  const loadCustomer = loaderOf<Customer>((customer) => set({ customer }));
  const pager = pagerOf<HistoryEntry>(
    () => get().entries,
    (entries) => set({ entries }),
  );
  return {
    customer: LOADING,
    entries: LOADING,
    loadMore: pager.loadMore,

    load(customerId) {
      const path = { ...currentBusiness(), customerId };
      set({ customer: LOADING, entries: LOADING });
      return Promise.all([
        loadCustomer(api.GET(CUSTOMER, { params: { path } })),
        pager.load((cursor) =>
          api.GET(`${CUSTOMER}/history`, { params: { path, query: { cursor } } }),
        ),
      ]);
    },
  };
});
