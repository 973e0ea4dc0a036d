import { create } from 'zustand';
import { api } from '../api/client';
import { failureOf } from '../api/failure';
import type { Membership, Session } from '../api/types';
import { forget, recall, remember } from '../device/storage';
import { resetStores } from '../store/createStore';
import { LOADING, type Remote, ready } from '../store/remote';
import { toast } from '../toasts/toastStore';

/** Names the account that a call is meant for. The server refuses it under any other. */
export const ACCOUNT_HEADER = 'Lealtad-Account';

/** How long the server may take to say who is signed in before the device's memory stands in. */
const PATIENCE_MS = 3_000;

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

/** True while the account on screen is the device's memory of it, not the server's word. */
let isUnconfirmed = false;

export const useSessionStore = create<SessionState>((set, get) => ({
  account: LOADING,
  membership: undefined,
  hasLeft: false,

  async restore() {
    if (get().account.status === 'ready') return;
    const timer = setTimeout(resumeRemembered, PATIENCE_MS);
    const { data, error } = await api.GET('/auth/session');
    clearTimeout(timer);
    if (data && (get().account.status !== 'ready' || isUnconfirmed)) adopt(data.session);
    if (error) resumeRemembered();
    if (error && get().account.status !== 'ready')
      set({ account: { status: 'failed', problem: error } });
  },

  begin({ user, memberships }, businessId = recall<string>(`business.${user.id}`)) {
    const membership = memberships.find((each) => each.businessId === businessId) ?? memberships[0];
    remember(`business.${user.id}`, membership?.businessId ?? null);
    remember('account', { user, memberships });
    isUnconfirmed = false;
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

/** Lets the till open with no connection. It grants nothing: the server checks every call. */
function resumeRemembered(): void {
  const { account, begin } = useSessionStore.getState();
  const remembered = recall<Account>('account');
  if (account.status === 'ready' || !remembered) return;
  begin(remembered);
  isUnconfirmed = true;
}

/** Takes the server's word on who is signed in, disturbing the screen only if it differs. */
function adopt(session: Account | null): void {
  const { account, membership, begin } = useSessionStore.getState();
  const isSameJob = session?.memberships.some(
    ({ businessId, role }) => businessId === membership?.businessId && role === membership.role,
  );
  if (!session) endSession({ hasLeft: false });
  else if (session.user.id !== account.value?.user.id || !isSameJob) begin(session);
}

function endSession({ hasLeft }: { hasLeft: boolean }): void {
  const wasSignedIn = useSessionStore.getState().account.value;
  forget('account');
  forget('workspace');
  useSessionStore.setState({ account: ready(null), membership: undefined, hasLeft });
  if (wasSignedIn) resetStores();
}

api.use({
  // Another tab may sign in as someone else, whose cookie this one would then be sending.
  onRequest({ request, schemaPath }) {
    const userId = useSessionStore.getState().account.value?.user.id;
    const needsHeader =
      schemaPath.startsWith('/businesses/') && !request.headers.has(ACCOUNT_HEADER);
    if (userId && needsHeader) request.headers.set(ACCOUNT_HEADER, userId);
  },

  async onResponse({ response }) {
    if (response.status !== 401 || !useSessionStore.getState().account.value) return;
    const { code } = await response.clone().json();
    if (code !== 'not_signed_in') return;
    endSession({ hasLeft: false });
    toast.alert('Tu sesión terminó. Inicia sesión de nuevo.');
  },
});
