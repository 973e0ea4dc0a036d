import { create } from 'zustand';
import { api } from '../api/client';
import { failureOf } from '../api/failure';
import type { Membership, Session } from '../api/types';
import { resetStores } from '../store/createStore';
import { LOADING, type Remote, ready } from '../store/remote';
import { toast } from '../toasts/toastStore';
import { recallBusiness, rememberBusiness } from './lastBusiness';

/** The app signs in by cookie, so it has no use for the token and does not keep it. */
export type Account = Pick<Session, 'user' | 'memberships'>;

interface SessionState {
  /** Null when nobody is signed in. */
  account: Remote<Account | null>;
  /** The business that the account is working in, and as what. */
  membership: Membership | undefined;
  /** True after a deliberate sign-out, when there is no page to come back to. */
  hasLeft: boolean;
  restore: () => Promise<void>;
  begin: (account: Account, businessId?: string) => void;
  switchBusiness: (businessId: string) => void;
  signOut: () => Promise<void>;
}

export const useSessionStore = create<SessionState>((set, get) => ({
  account: LOADING,
  membership: undefined,
  hasLeft: false,

  async restore() {
    if (get().account.status === 'ready') return;
    const { data, error } = await api.GET('/auth/session');
    if (get().account.status === 'ready') return;
    if (error) set({ account: { status: 'failed', problem: error } });
    else if (data.session) get().begin(data.session);
    else set({ account: ready(null) });
  },

  begin({ user, memberships }, businessId = recallBusiness(user.id)) {
    const membership = memberships.find((each) => each.businessId === businessId) ?? memberships[0];
    if (membership) rememberBusiness(user.id, membership.businessId);
    resetStores();
    set({ account: ready({ user, memberships }), membership, hasLeft: false });
  },

  switchBusiness(businessId) {
    const account = get().account.value;
    if (account) get().begin(account, businessId);
  },

  async signOut() {
    const { error } = await api.POST('/auth/logout');
    if (error && error.status !== 401)
      toast.failure(failureOf(error, 'No se pudo cerrar la sesión.'));
    else endSession({ hasLeft: true });
  },
}));

/** The path parameter of every call about the business that the account is working in. */
export function currentBusiness(): { businessId: string } {
  return { businessId: useSessionStore.getState().membership?.businessId ?? '' };
}

function endSession({ hasLeft }: { hasLeft: boolean }): void {
  useSessionStore.setState({ account: ready(null), membership: undefined, hasLeft });
  resetStores();
}

api.use({
  async onResponse({ response }) {
    if (response.status !== 401 || !useSessionStore.getState().account.value) return;
    const { code } = await response.clone().json();
    if (code !== 'not_signed_in') return;
    endSession({ hasLeft: false });
    toast.alert('Tu sesión terminó. Inicia sesión de nuevo.');
  },
});
