import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import { sendWithin } from '@/shared/api/transport';
import type {
  Answer,
  Business,
  EventPage,
  LedgerEvent,
  LedgerState,
  Page,
  Verification,
} from '@/shared/api/types';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';

const BUSINESS = '/businesses/{businessId}';
const CUSTOMER_STREAM = /^customer-(.+)$/;
const REPLAYED_CUSTOMERS = 100;
/** A verification reads the whole log, so it may outlast the usual time-out. */
const VERIFICATION_TIMEOUT_MS = 300_000;

export interface LogFilters {
  customer?: string;
  actor?: string;
  type?: string;
  from?: string;
  to?: string;
}

export interface LogEntry {
  event: LedgerEvent;
  actorName: string | undefined;
  customerRef: string | undefined;
  /** Only the owner is told. */
  customerName: string | undefined;
}

/** Where to replay to. With neither a position nor a moment, it is the end of the log. */
export interface ReplayQuery {
  position?: number;
  at?: string;
  customer?: string;
}

interface AuditState {
  businessId: string;
  business: Remote<Business>;
  log: Remote<Page<LogEntry>>;
  /** The names of everyone seen acting so far, by id, for the filter to offer. */
  actors: Record<string, string>;
  replayed: Remote<LedgerState>;
  verification: Verification | undefined;
  open: (businessId: string) => Promise<unknown>;
  close: () => void;
  loadLog: (filters: LogFilters) => Promise<unknown>;
  loadMore: () => Promise<void>;
  replay: (query: ReplayQuery) => Promise<unknown>;
  verify: (receipt: string) => Promise<Failure | undefined>;
}

export const useAuditStore = createStore<AuditState>((set, get, store) => {
  const loadBusiness = loaderOf<Business>((business) => set({ business }));
  const loadState = loaderOf<LedgerState>((replayed) => set({ replayed }));
  const pager = pagerOf<LogEntry>(
    () => get().log,
    (log) => set({ log }),
  );
  const path = (): { businessId: string } => ({ businessId: get().businessId });

  async function requestLog(filters: LogFilters, cursor?: string): Promise<Answer<Page<LogEntry>>> {
    const query = { ...filters, order: 'newest', cursor } as const;
    const { data, error } = await api.GET(`${BUSINESS}/events`, {
      params: { path: path(), query },
    });
    if (error) return { error };
    set({ actors: { ...get().actors, ...data.actors } });
    return {
      data: { items: data.items.map((event) => entryOf(event, data)), nextCursor: data.nextCursor },
    };
  }

  return {
    businessId: '',
    business: LOADING,
    log: LOADING,
    actors: {},
    replayed: LOADING,
    verification: undefined,
    loadMore: pager.loadMore,

    open(businessId) {
      set({ businessId, business: LOADING });
      return loadBusiness(api.GET(BUSINESS, { params: { path: path() } }));
    },

    close: () => set(store.getInitialState()),

    loadLog: (filters) => pager.load((cursor) => requestLog(filters, cursor)),

    replay(target) {
      const query = { ...target, customerLimit: REPLAYED_CUSTOMERS };
      return loadState(api.GET(`${BUSINESS}/state`, { params: { path: path(), query } }));
    },

    async verify(receipt) {
      const { businessId } = get();
      set({ verification: undefined });
      const { data, error } = await api.POST(`${BUSINESS}/verifications`, {
        params: { path: { businessId } },
        body: { expect: receipt || undefined },
        fetch: sendWithin(VERIFICATION_TIMEOUT_MS),
      });
      if (get().businessId === businessId) set({ verification: data });
      return error && failureOf(error, 'No se pudo completar la verificación.');
    },
  };
});

function entryOf(event: LedgerEvent, { actors, customers }: EventPage): LogEntry {
  const customerRef = CUSTOMER_STREAM.exec(event.stream)?.[1];
  return {
    event,
    actorName: actors[event.actor.id ?? ''],
    customerRef,
    customerName: customers[customerRef ?? ''],
  };
}
