import { create } from 'zustand';
import { api } from '@/shared/api/client';
import type { PublicBusiness } from '@/shared/api/types';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';

interface ConditionsState {
  business: Remote<PublicBusiness>;
  loader: Loader<string>;
}

export const useConditionsStore = create<ConditionsState>((set) => ({
  business: LOADING,
  loader: loaderOf({
    read: (slug: string) => api.GET('/public/{slug}', { params: { path: { slug } } }),
    keep: (business) => set({ business }),
  }),
}));
