import { create } from 'zustand';
import { api, onEveryCall } from '../api/client';
import type { Membership } from '../api/types';
import { forget, recall, remember } from '../device/storage';
import { resetStores } from '../store/createStore';
import { oneAtATime } from '../store/oneAtATime';
import { LOADING, type Remote, ready } from '../store/remote';
import { toast, toastIfFailed } from '../toasts/toastStore';
import { newKey, standIns } from '../writes/intent';
import { write } from '../writes/write';
import { type Account, occupantOf, withoutShift } from './account';
import {
  amendPairedTill,
  forgetRevokedTill,
  notePaired,
  pairedTill,
  workingTill,
} from './pairedTill';
import { positionOf, ROLE_NAMES } from './roles';

/** Names the account that a call is meant for. The server refuses it under any other. */
const ACCOUNT_HEADER = 'Lealtad-Account';
/** Where the device remembers who is signed in, which is also how its other tabs hear of it. */
export const ACCOUNT_KEY = 'account';

/** How long the server may take to say who is signed in before the device's memory stands in. */
const PATIENCE_MS = 3_000;
/** The refusals that may mean that the account, or its place in the business, has changed. */
const DOUBTFUL_CODES = [
  'not_signed_in',
  'business_not_found',
  'forbidden',
  'second_factor_setup_required',
];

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
  signOut: () => Promise<unknown>;
}

/** The stream may tell of a sign-out before its own answer does, and that is no surprise. */
let isLeaving = false;

export const useSessionStore = create<SessionState>((_set, get) => ({
  account: LOADING,
  membership: undefined,
  hasLeft: false,

  async restore() {
    if (get().account.status === 'ready') return;
    const timer = setTimeout(resumeRemembered, PATIENCE_MS);
    await confirmSession();
    clearTimeout(timer);
  },

  begin(account, businessId) {
    signInChanges++;
    forgetRevokedTill();
    // A person's new sign-in has taken the cookie of whatever was left.
    if (!account.till) amendPairedTill({ leftShift: undefined });
    show(account, businessId);
  },

  switchBusiness(businessId) {
    const account = get().account.value;
    if (account) show(account, businessId);
  },

  async signOut() {
    isLeaving = true;
    const leaverId = get().account.value?.user.id ?? '';
    const till = workingTill();
    if (till) {
      // Others use this device, so leaving it cannot wait for a connection.
      const name = get().membership?.displayName ?? 'tu cuenta';
      amendPairedTill({ leftShift: { id: leaverId, name, key: newKey() } });
      return becomeTill(till);
    }
    const startedUnder = signInChanges;
    await toastIfFailed(
      write({
        name: 'signOut',
        what: 'el cierre de sesión',
        send: async (client) => {
          const answer = await client.POST('/auth/logout', {
            headers: asAccount(leaverId),
          });
          return answer.error?.status === 401 ? { data: undefined } : answer;
        },
        failure: 'No se pudo cerrar la sesión.',
        onDone: endSession,
        isMoot: () => startedUnder !== signInChanges,
      }),
    );
    isLeaving = false;
  },
}));

/** The path parameter of every call about the business that the account is working in. */
export function currentBusiness(): { businessId: string } {
  return { businessId: useSessionStore.getState().membership?.businessId ?? '' };
}

/** The headers of a call that is meant for this account, this till or this person's shift. */
export function asAccount(id: string): Record<string, string> {
  return { [ACCOUNT_HEADER]: id };
}

/** For a call about the account, which must not reach one that another tab has signed in to. */
export function asCurrentAccount(): Record<string, string> {
  return asAccount(useSessionStore.getState().account.value?.user.id ?? '');
}

/** Counts this tab's own sign-ins and sign-outs, which outdate any answer on its way. */
let signInChanges = 0;

/** Asks the server who is signed in, and follows its word. */
export const confirmSession = oneAtATime(async () => {
  const askedUnder = signInChanges;
  const { data, error } = await api.GET('/auth/session');
  if (askedUnder !== signInChanges) return;
  const session = data ? data.session : useSessionStore.getState().account.value;
  if (wasLeft(session)) return adopt(workingTill() ?? null);
  if (data) return adopt(data.session);
  resumeRemembered();
  if (useSessionStore.getState().account.status !== 'ready')
    useSessionStore.setState({ account: { status: 'failed', problem: error } });
});

/** A person's sign-in that was left on a paired device is over, whatever the server says. */
function wasLeft(session: Account | null | undefined): boolean {
  const leftId = pairedTill()?.leftShift?.id;
  return leftId !== undefined && session?.user.id === leftId && !session.till;
}

/** Lets the till open with no connection. It grants nothing: the server checks every call. */
function resumeRemembered(): void {
  const remembered = recall<Account>(ACCOUNT_KEY);
  if (remembered && useSessionStore.getState().account.status !== 'ready') show(remembered);
}

/** Disturbs the screen only if the account or its job differs, and then says why. */
function adopt(session: Account | null): void {
  const { account, membership } = useSessionStore.getState();
  const shownId = occupantOf(account.value);
  if (!session) {
    // A till's own credential would have answered.
    if (workingTill()) amendPairedTill({ isRevoked: true });
    endSession();
  } else if (session.till && shownId && session.till.id !== shownId) {
    if (!isLeaving)
      toast.alert(`Este dispositivo ahora atiende como la caja «${session.till.name}».`);
    becomeTill(session);
  } else if (occupantOf(session) !== shownId) {
    show(session);
    if (shownId)
      toast.alert(`Se cambió de cuenta en este navegador. Ahora estás como ${session.user.email}.`);
  } else {
    show(session, membership?.businessId);
    const now = useSessionStore.getState().membership;
    if (!membership) return;
    if (membership.businessId !== now?.businessId)
      toast.alert(`Ya no tienes acceso a ${membership.name}.`);
    else if (positionOf(membership) !== positionOf(now))
      toast.alert(`Ahora eres ${ROLE_NAMES[positionOf(now)].toLowerCase()} de ${now.name}.`);
  }
}

/** A paired device is the till again as soon as a person's sign-in on it ends. */
function becomeTill(till: Account): void {
  const hasLeft = isLeaving;
  isLeaving = false;
  signInChanges++;
  show(till);
  useSessionStore.setState({ hasLeft });
}

/** Keeps only what the app uses. A shift that was left here is over, whatever the server says. */
function accountOf(session: Account): Account {
  const { user, memberships, till } = session;
  if (!till) return { user, memberships };
  const bare = withoutShift(session, till);
  notePaired(bare);
  return till.memberId === pairedTill()?.leftShift?.id ? bare : { user, memberships, till };
}

function show(session: Account, businessId?: string): void {
  const account = accountOf(session);
  const { memberships } = account;
  const businessKey = `business.${occupantOf(account)}`;
  const wantedId = businessId ?? recall<string>(businessKey);
  const before = useSessionStore.getState();
  const membership = memberships.find((each) => each.businessId === wantedId) ?? memberships[0];
  const isSameJob =
    occupantOf(account) === occupantOf(before.account.value) &&
    membership?.businessId === before.membership?.businessId &&
    membership?.role === before.membership?.role;
  remember(ACCOUNT_KEY, account);
  // On opening the app there is nothing to clear, and a resumed write may have reported already.
  const isOpening = before.account.status !== 'ready' && signInChanges === 0;
  if (!isSameJob) remember(businessKey, membership?.businessId ?? null);
  if (!isSameJob && !isOpening) resetStores();
  useSessionStore.setState({ account: ready(account), membership, hasLeft: false });
}

function endSession(): void {
  const hasLeft = isLeaving;
  isLeaving = false;
  const before = useSessionStore.getState();
  if (before.account.value === null) return;
  signInChanges++;
  forget(ACCOUNT_KEY);
  forget('workspace');
  useSessionStore.setState({ account: ready(null), membership: undefined, hasLeft });
  if (!before.account.value) return;
  resetStores();
  // A revoked till is told by the sign-in page, for as long as that lasts.
  if (!hasLeft && !before.account.value.till)
    toast.alert('Tu sesión terminó. Inicia sesión de nuevo.');
}

onEveryCall({
  // Another tab may sign in as someone else, whose cookie this one would then be sending.
  onRequest({ request, schemaPath }) {
    const account = useSessionStore.getState().account.value;
    const needsHeader =
      schemaPath.startsWith('/businesses/') && !request.headers.has(ACCOUNT_HEADER);
    if (!account || !needsHeader) return;
    const { user, till } = account;
    // The till reads, so that the end of a shift takes nothing off the screen. Only a history
    // differs by reader, in what it lets them undo.
    const isTillsRead = till && request.method === 'GET' && !schemaPath.endsWith('/history');
    request.headers.set(ACCOUNT_HEADER, isTillsRead ? till.id : user.id);
    if (till) standIns.set(request, { [ACCOUNT_HEADER.toLowerCase()]: till.id });
  },

  async onResponse({ response }) {
    if (response.ok || !useSessionStore.getState().account.value) return;
    const { code } = await response.clone().json();
    if (DOUBTFUL_CODES.includes(code)) confirmSession();
  },
});
