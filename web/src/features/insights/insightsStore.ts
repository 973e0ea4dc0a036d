import { api } from '@/shared/api/client';
import type { Insights, NoticedCustomer, Page } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';

const INSIGHTS = '/businesses/{businessId}/insights';

export type ListName = 'closeToReward' | 'rewardWaiting' | 'notSeen';

interface InsightsState {
  insights: Remote<Insights>;
  noticed: Remote<Page<NoticedCustomer>>;
  load: (days: number) => Promise<unknown>;
  loadList: (list: ListName) => Promise<unknown>;
  loadMore: () => Promise<void>;
}

export const useInsightsStore = createStore<InsightsState>((set, get) => {
  const loadInsights = loaderOf<Insights>((insights) => set({ insights }));
  const pager = pagerOf<NoticedCustomer>(
    () => get().noticed,
    (noticed) => set({ noticed }),
  );
  return {
    insights: LOADING,
    noticed: LOADING,
    loadMore: pager.loadMore,

    load(days) {
      set({ insights: LOADING });
      return loadInsights(
        api.GET(INSIGHTS, { params: { path: currentBusiness(), query: { days } } }),
      );
    },

    loadList(list) {
      const path = currentBusiness();
      set({ noticed: LOADING });
      return pager.load((cursor) =>
        api.GET(`${INSIGHTS}/customers`, { params: { path, query: { list, cursor } } }),
      );
    },
  };
});
