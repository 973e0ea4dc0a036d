import { api } from '@/shared/api/client';
import type { Customer, HistoryEntry, Page } from '@/shared/api/types';
import { CUSTOMER, customerParams, readCustomer, undoEntry } from '@/shared/customers/calls';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { type Pager, pagerOf } from '@/shared/store/pager';
import { LOADING, type Remote } from '@/shared/store/remote';

interface HistoryState {
  customer: Remote<Customer>;
  entries: Remote<Page<HistoryEntry>>;
  customerLoader: Loader<string, Customer>;
  entriesPager: Pager<string, HistoryEntry>;
  undo: (position: number, reason?: string) => Promise<unknown>;
}

export const useHistoryStore = createStore<HistoryState>((set, get) => ({
  customer: LOADING,
  entries: LOADING,

  customerLoader: loaderOf({ read: readCustomer, keep: (customer) => set({ customer }) }),

  entriesPager: pagerOf({
    read: (customerId: string, cursor) =>
      api.GET(`${CUSTOMER}/history`, {
        params: { ...customerParams(customerId), query: { cursor } },
      }),
    keep: (entries) => set({ entries }),
  }),

  undo: (position, reason) => undoEntry(get().customer.value?.id ?? '', { position, reason }),
}));
