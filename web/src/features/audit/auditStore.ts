import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import { sendWithin } from '@/shared/api/transport';
import type {
  Answer,
  Business,
  EventNote,
  EventPage,
  LedgerEvent,
  LedgerState,
  Page,
  Verification,
} from '@/shared/api/types';
import { readBusiness } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { type Pager, pagerOf } from '@/shared/store/pager';
import { LOADING, type Remote } from '@/shared/store/remote';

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
  note: EventNote | undefined;
  customerRef: string | undefined;
  /** By ref. Only the owner is told. */
  customerNames: EventPage['customers'];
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
  /** Where the log ended at the latest replay. */
  headPosition: number | undefined;
  /** The receipt that the latest verification was given, if any. */
  comparedReceipt: string;
  verification: Verification | undefined;
  businessLoader: Loader<string>;
  logPager: Pager<LogFilters, LogEntry>;
  replayLoader: Loader<ReplayQuery>;
  verify: (receipt: string) => Promise<Failure | undefined>;
}

export const useAuditStore = createStore<AuditState>((set, get, store) => {
  const path = (): { businessId: string } => ({ businessId: get().businessId });

  async function readLog(filters: LogFilters, cursor?: string): Promise<Answer<Page<LogEntry>>> {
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
    headPosition: undefined,
    comparedReceipt: '',
    verification: undefined,

    businessLoader: loaderOf({
      read: readBusiness,
      keep(business, businessId) {
        // Nothing of one audit is left for the next.
        if (business.status === 'loading') set(store.getInitialState());
        set({ business, businessId });
      },
    }),

    logPager: pagerOf({ read: readLog, keep: (log) => set({ log }) }),

    replayLoader: loaderOf({
      read(target: ReplayQuery) {
        const query = { ...target, customerLimit: REPLAYED_CUSTOMERS };
        return api.GET(`${BUSINESS}/state`, { params: { path: path(), query } });
      },
      keep: (replayed) =>
        set({ replayed, headPosition: replayed.value?.headPosition ?? get().headPosition }),
    }),

    async verify(receipt) {
      const { businessId } = get();
      set({ verification: undefined, comparedReceipt: receipt });
      const { data, error } = await api.POST(`${BUSINESS}/verifications`, {
        params: { path: { businessId } },
        body: { expect: receipt || undefined },
        fetch: sendWithin(VERIFICATION_TIMEOUT_MS),
      });
      if (get().businessId === businessId && get().comparedReceipt === receipt)
        set({ verification: data });
      return error && failureOf(error, 'No se pudo completar la verificación.');
    },
  };
});

function entryOf(event: LedgerEvent, { notes, customers }: EventPage): LogEntry {
  const customerRef = CUSTOMER_STREAM.exec(event.stream)?.[1];
  return { event, note: notes[event.position], customerRef, customerNames: customers };
}
