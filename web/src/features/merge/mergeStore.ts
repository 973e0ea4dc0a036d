import { api } from '@/shared/api/client';
import type { Customer, Page } from '@/shared/api/types';
import { ifUnchanged, type Versioned } from '@/shared/api/versioned';
import { CUSTOMER, CUSTOMERS, customerParams, readCustomer } from '@/shared/customers/calls';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast, toastIfFailed } from '@/shared/toasts/toastStore';
import { write } from '@/shared/writes/write';

interface MergeState {
  survivor: Remote<Customer>;
  source: Remote<Customer>;
  candidates: Remote<Page<Customer>>;
  survivorLoader: Loader<string>;
  sourceLoader: Loader<string>;
  search: Loader<string>;
  /** Resolves to whether the two are now one. */
  merge: (survivor: Versioned<Customer>, source: Versioned<Customer>) => Promise<boolean>;
}

export const useMergeStore = createStore<MergeState>((set) => ({
  survivor: LOADING,
  source: LOADING,
  candidates: LOADING,
  survivorLoader: loaderOf({ read: readCustomer, keep: (survivor) => set({ survivor }) }),
  sourceLoader: loaderOf({ read: readCustomer, keep: (source) => set({ source }) }),

  search: loaderOf({
    read: (term: string) =>
      api.GET(CUSTOMERS, { params: { path: currentBusiness(), query: { q: term || undefined } } }),
    keep: (candidates) => set({ candidates }),
  }),

  merge: (survivor, source) =>
    toastIfFailed(
      write({
        name: 'merge',
        what: 'la unión de las tarjetas',
        send: (client) =>
          client.POST(`${CUSTOMER}/merges`, {
            params: customerParams(survivor.id),
            headers: ifUnchanged(survivor),
            body: { sourceId: source.id, sourceIfMatch: source.etag },
          }),
        failure: 'No se pudieron unir las tarjetas.',
        onDone: ({ name, stamps }) => toast.success(`Tarjetas unidas. ${name} tiene ${stamps}.`),
      }),
    ),
}));
