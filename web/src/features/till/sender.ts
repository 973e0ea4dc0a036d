import type { Customer } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { refreshScreen } from '@/shared/live/refresh';
import { useSessionStore } from '@/shared/session/sessionStore';
import { oneAtATime } from '@/shared/store/oneAtATime';
import { toast } from '@/shared/toasts/toastStore';
import { type Delivery, deliver } from './delivery';
import {
  amendStamp,
  currentStamp,
  dropStamp,
  type QueuedStamp,
  queuedStamps,
  senderOf,
  showQueue,
} from './stampQueue';

type DeliveryListener = (stamp: QueuedStamp, customer: Customer) => void;

const listeners = new Set<DeliveryListener>();
/** The keys of the stamps that this tab is sending right now. */
const inFlight = new Set<string>();

export function onDelivery(listener: DeliveryListener): void {
  listeners.add(listener);
}

export function isOwn(stamp: QueuedStamp): boolean {
  return senderOf(stamp).id === useSessionStore.getState().account.value?.user.id;
}

export async function send(stamp: QueuedStamp, timing: { hasWaited: boolean }): Promise<Delivery> {
  inFlight.add(stamp.key);
  const delivery = await deliver(stamp, timing);
  inFlight.delete(stamp.key);
  if (delivery.status === 'delivered')
    for (const listener of listeners) listener(stamp, delivery.customer);
  if (delivery.status === 'undone') refreshScreen();
  showQueue();
  return delivery;
}

/** Sends the account's waiting stamps. One that cannot go holds up no other. */
export const sendQueue = oneAtATime(async () => {
  let deliveredCount = 0;
  for (const listed of queuedStamps()) {
    const stamp = currentStamp(listed);
    const isDue = stamp && isOwn(stamp) && !stamp.refusal && !inFlight.has(stamp.key);
    if (!isDue || !navigator.onLine) continue;
    const delivery = await send(stamp, { hasWaited: true });
    if (delivery.status === 'delivered') deliveredCount += delivery.customer.stampsGiven ?? 1;
  }
  if (deliveredCount === 0) return;
  toast.success(
    `${countOf(deliveredCount, 'sello pendiente enviado', 'sellos pendientes enviados')}.`,
  );
  refreshScreen();
});

/** Sends a stamp again, as it was or mended. Somebody else's goes out under this account. */
export function resend(stamp: QueuedStamp, changes: Partial<QueuedStamp> = {}): Promise<unknown> {
  const { account, membership } = useSessionStore.getState();
  const self = { id: account.value?.user.id ?? '', name: membership?.displayName ?? '' };
  const appliedBy = self.id === stamp.userId ? undefined : self;
  amendStamp(stamp, { ...changes, appliedBy, refusal: undefined });
  showQueue();
  return sendQueue();
}

export function moveStamp(stamp: QueuedStamp, { id, name }: Customer): Promise<unknown> {
  return resend(stamp, { customerId: id, customerName: name, phone: undefined });
}

export function discard(stamp: QueuedStamp): void {
  dropStamp(stamp);
  showQueue();
}
