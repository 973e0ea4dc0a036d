import { api } from '@/shared/api/client';
import type { Insights, NoticedCustomer, Page } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { type Pager, pagerOf } from '@/shared/store/pager';
import { LOADING, type Remote } from '@/shared/store/remote';

const INSIGHTS = '/businesses/{businessId}/insights';

export type ListName = 'closeToReward' | 'rewardWaiting' | 'notSeen';

interface InsightsState {
  insights: Remote<Insights>;
  noticed: Remote<Page<NoticedCustomer>>;
  insightsLoader: Loader<number>;
  noticedPager: Pager<ListName, NoticedCustomer>;
}

export const useInsightsStore = createStore<InsightsState>((set) => ({
  insights: LOADING,
  noticed: LOADING,

  insightsLoader: loaderOf({
    read: (days: number) =>
      api.GET(INSIGHTS, { params: { path: currentBusiness(), query: { days } } }),
    keep: (insights) => set({ insights }),
  }),

  noticedPager: pagerOf({
    read: (list: ListName, cursor) =>
      api.GET(`${INSIGHTS}/customers`, {
        params: { path: currentBusiness(), query: { list, cursor } },
      }),
    keep: (noticed) => set({ noticed }),
  }),
}));
