import { useOutletContext } from 'react-router';
import { api } from '../api/client';
import type { Business, Role } from '../api/types';
import { createStore } from '../store/createStore';
import { LOADING, loaderOf, type Remote, ready } from '../store/remote';

/** What every page under /app is given. */
export interface Workspace {
  business: Business;
  role: Role;
}

export function useWorkspace(): Workspace {
  return useOutletContext<Workspace>();
}

interface BusinessState {
  business: Remote<Business>;
  load: (businessId: string) => Promise<unknown>;
  /** Takes the business as a write has just returned it. */
  replace: (business: Business) => void;
}

export const useBusinessStore = createStore<BusinessState>((set, get) => {
  const loadBusiness = loaderOf<Business>((business) => {
    // A refresh that fails must not take the counter away.
    if (business.value || !get().business.value) set({ business });
  });
  return {
    business: LOADING,
    load: (businessId) =>
      loadBusiness(api.GET('/businesses/{businessId}', { params: { path: { businessId } } })),
    replace(business) {
      if (business.id === get().business.value?.id) set({ business: ready(business) });
    },
  };
});
