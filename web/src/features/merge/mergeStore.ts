import { api } from '@/shared/api/client';
import { failureOf } from '@/shared/api/failure';
import type { Customer, Page } from '@/shared/api/types';
import { CUSTOMER, CUSTOMERS, customerParams } from '@/shared/customers/calls';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

interface MergeState {
  survivor: Remote<Customer>;
  source: Remote<Customer>;
  candidates: Remote<Page<Customer>>;
  loadSurvivor: (customerId: string) => Promise<unknown>;
  loadSource: (customerId: string) => Promise<unknown>;
  search: (term: string) => Promise<unknown>;
  /** Resolves to whether the two are now one. */
  merge: (survivor: Customer, source: Customer) => Promise<boolean>;
}

export const useMergeStore = createStore<MergeState>((set) => {
  const loadCandidates = loaderOf<Page<Customer>>((candidates) => set({ candidates }));

  function customerLoader(slot: 'survivor' | 'source'): (customerId: string) => Promise<unknown> {
    const load = loaderOf<Customer>((customer) => set({ [slot]: customer }));
    return (customerId) => {
      set({ [slot]: LOADING });
      return load(api.GET(CUSTOMER, { params: customerParams(customerId) }));
    };
  }

  return {
    survivor: LOADING,
    source: LOADING,
    candidates: LOADING,
    loadSurvivor: customerLoader('survivor'),
    loadSource: customerLoader('source'),

    search(term) {
      set({ candidates: LOADING });
      return loadCandidates(
        api.GET(CUSTOMERS, {
          params: { path: currentBusiness(), query: { q: term || undefined } },
        }),
      );
    },

    async merge(survivor, source) {
      const { data, error } = await api.POST(`${CUSTOMER}/merges`, {
        params: customerParams(survivor.id),
        body: { sourceId: source.id },
      });
      if (error) toast.failure(failureOf(error, 'No se pudieron unir las tarjetas.'));
      else toast.success(`Tarjetas unidas. ${data.name} tiene ${data.stamps}.`);
      return !error;
    },
  };
});
