import { useOutletContext } from 'react-router';
import { api } from '../api/client';
import type { Business, Role } from '../api/types';
import { recall, remember } from '../device/storage';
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
  function keep(business: Remote<Business>): void {
    const isOutage = business.status === 'failed' && business.problem.status >= 429;
    // An outage must not take the counter away.
    if (isOutage && get().business.value) return;
    if (business.value) remember('workspace', business.value);
    set({ business });
  }
  const loadBusiness = loaderOf(keep);

  return {
    business: LOADING,

    load(businessId) {
      const remembered = recall<Business>('workspace');
      if (!get().business.value && remembered?.id === businessId)
        set({ business: ready(remembered) });
      return loadBusiness(
        api.GET('/businesses/{businessId}', { params: { path: { businessId } } }),
      );
    },

    replace(business) {
      if (business.id === get().business.value?.id) keep(ready(business));
    },
  };
});
