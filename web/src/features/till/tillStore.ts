import { api } from '@/shared/api/client';
import { useConnectionStore } from '@/shared/api/connectionStore';
import { type Failure, failureOf } from '@/shared/api/failure';
import { randomKey } from '@/shared/api/idempotency';
import type { Answer, Customer } from '@/shared/api/types';
import {
  CUSTOMER,
  CUSTOMERS,
  customerParams,
  findByPhone,
  undoEntry,
} from '@/shared/customers/calls';
import { countOf } from '@/shared/format/text';
import type { Enrolment } from '@/shared/forms/rules';
import { currentBusiness, useSessionStore } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { toast } from '@/shared/toasts/toastStore';
import type { Claim } from './cardCode';
import {
  currentStamp,
  deliver,
  dropStamp,
  impatientFetch,
  keepStamp,
  type QueuedStamp,
  queuedStamps,
} from './stampQueue';
import { isSameTurn, type Serving, serving, type Turn, turnAfterDelivery } from './turn';

interface TillState {
  turn: Turn;
  /** Every stamp on this device, whoever gave it. */
  queue: QueuedStamp[];
  find: (claim: Claim) => Promise<void>;
  enrol: (enrolment: Enrolment) => Promise<Failure | undefined>;
  stamp: (turn: Serving) => Promise<void>;
  redeem: (turn: Serving) => Promise<void>;
  undo: (turn: Serving) => Promise<void>;
  next: () => void;
  sendQueue: () => Promise<void>;
  retry: (stamp: QueuedStamp) => Promise<void>;
  discard: (stamp: QueuedStamp) => void;
}

/** The keys of the stamps that this tab is sending right now. */
const inFlight = new Set<string>();

export const useTillStore = createStore<TillState>((set, get) => {
  /** An answer that comes after the cashier has moved on must not bring its customer back. */
  function advance(from: Turn, to: Turn): void {
    set({ queue: queuedStamps(), turn: isSameTurn(get().turn, from) ? to : get().turn });
  }

  async function send(
    stamp: QueuedStamp,
    timing: { hasWaited: boolean },
  ): ReturnType<typeof deliver> {
    inFlight.add(stamp.key);
    const delivery = await deliver(stamp, timing);
    inFlight.delete(stamp.key);
    return delivery;
  }

  return {
    turn: { step: 'free' },
    queue: [],

    async find(claim) {
      if (seemsOffline()) return set({ turn: { step: 'serving', claim } });
      const finding: Turn = { step: 'finding' };
      set({ turn: finding });
      const { data, error } = await lookUp(claim);
      if (data) return advance(finding, serving(data));
      if (!error) return advance(finding, { step: 'enrolling', phone: claim.phone ?? '' });
      if (error.status >= 500) return advance(finding, { step: 'serving', claim });
      if (error.code === 'customer_not_found')
        toast.error('Esa tarjeta no es de este negocio, o ya no existe.');
      else toast.failure(failureOf(error, 'Ocurrió un error al buscar.'));
      advance(finding, { step: 'free' });
    },

    async enrol(body) {
      const { turn } = get();
      const { data, error } = await api.POST(CUSTOMERS, {
        params: { path: currentBusiness() },
        body,
      });
      if (error)
        return failureOf(error, 'Ocurrió un error al registrar el cliente. Inténtalo de nuevo.');
      // Stamps that were refused for want of this card now have one to go on.
      const owed = queuedStamps().filter(
        (each) => isOwn(each) && each.refusal && !each.customerId && each.phone === data.phone,
      );
      advance(turn, serving(data));
      for (const stamp of owed) await get().retry(stamp);
      return undefined;
    },

    async stamp(turn) {
      const stamp = newStamp(turn);
      if (!keepStamp(stamp))
        return toast.error('Este navegador no deja guardar el sello. Dalo desde el Dashboard.');
      const delivery = seemsOffline() ? undefined : await send(stamp, { hasWaited: false });
      if (delivery?.status === 'delivered') {
        const { customer } = delivery;
        return advance(turn, serving(customer, 'stamp'));
      }
      if (delivery?.status !== 'refused')
        return advance(turn, { ...turn, receipt: { kind: 'queued', stamp } });
      toast.failure({ message: 'No se pudo agregar el sello.', cause: delivery.reason });
      advance(turn, { step: 'free' });
    },

    async redeem(turn) {
      const params = customerParams(turn.claim.customerId ?? '');
      const { data, error } = await api.POST(`${CUSTOMER}/redemptions`, { params, body: {} });
      if (data) return advance(turn, serving(data, 'reward'));
      toast.failure(failureOf(error, 'No se pudo canjear la recompensa.'));
      if (error.status < 500 && get().turn === turn) await get().find(turn.claim);
    },

    async undo(turn) {
      const { claim, receipt } = turn;
      if (!receipt) return;
      if (receipt.kind !== 'queued') {
        const customer = await undoEntry(claim.customerId ?? '', receipt.position);
        if (customer) advance(turn, serving(customer));
        return;
      }
      const stored = currentStamp(receipt.stamp);
      if (!stored || stored.wasSent)
        return toast.alert('Ese sello ya salió. Deshazlo desde el historial del cliente.');
      dropStamp(stored);
      advance(turn, { ...turn, receipt: undefined });
    },

    next: () => set({ turn: { step: 'free' } }),

    async sendQueue() {
      set({ queue: queuedStamps() });
      let deliveredCount = 0;
      for (const stamp of get().queue.filter((each) => isOwn(each) && !each.refusal)) {
        if (!navigator.onLine || inFlight.has(stamp.key)) break;
        const delivery = await send(stamp, { hasWaited: true });
        if (delivery.status === 'waiting') break;
        if (delivery.status === 'refused')
          toast.alert('Un sello pendiente no entró. Revísalo en la Caja.');
        if (delivery.status !== 'delivered') continue;
        deliveredCount++;
        const { turn } = get();
        advance(turn, turnAfterDelivery(turn, stamp, delivery.customer));
      }
      set({ queue: queuedStamps() });
      if (deliveredCount > 0)
        toast.success(
          `${countOf(deliveredCount, 'sello pendiente enviado', 'sellos pendientes enviados')}.`,
        );
    },

    async retry(stamp) {
      keepStamp({ ...stamp, refusal: undefined });
      await get().sendQueue();
    },

    discard(stamp) {
      dropStamp(stamp);
      set({ queue: queuedStamps() });
    },
  };
});

export function isOwn({ userId }: QueuedStamp): boolean {
  return userId === useSessionStore.getState().account.value?.user.id;
}

function seemsOffline(): boolean {
  return !navigator.onLine || useConnectionStore.getState().isOffline;
}

function lookUp({ customerId, phone = '' }: Claim): Promise<Answer<Customer | null>> {
  if (!customerId) return findByPhone(phone, { fetch: impatientFetch });
  return api.GET(CUSTOMER, { params: customerParams(customerId), fetch: impatientFetch });
}

function newStamp({ claim, customer }: Serving): QueuedStamp {
  const { account, membership } = useSessionStore.getState();
  return {
    ...claim,
    ...currentBusiness(),
    key: randomKey(),
    userId: account.value?.user.id ?? '',
    userName: membership?.displayName ?? '',
    givenAt: new Date().toISOString(),
    customerName: customer?.name,
  };
}
