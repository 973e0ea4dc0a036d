import { api } from '@/shared/api/client';
import { sendWithin } from '@/shared/api/transport';
import type { Answer, Customer, Problem } from '@/shared/api/types';
import { CUSTOMER, findByPhone } from '@/shared/customers/calls';
import { forget, recall, recallAll, remember } from '@/shared/device/storage';
import { ACCOUNT_HEADER } from '@/shared/session/sessionStore';
import type { Claim } from './cardCode';

/** With a queue waiting, a slow answer is as good as none: the stamp is kept and sent later. */
export const impatientFetch = sendWithin(4_000);

const STORAGE_PREFIX = 'stamp.';

/** A stamp that is on the device until the server has it. Each has a storage key of its own. */
export interface QueuedStamp extends Claim {
  /** Its idempotency key, which makes every attempt after the first harmless. */
  key: string;
  userId: string;
  userName: string;
  businessId: string;
  givenAt: string;
  customerName?: string;
  /** Once it may have reached the server, it can no longer simply be dropped. */
  wasSent?: boolean;
  /** Why the server will not take it. It then waits for a person. */
  refusal?: string;
}

export type Delivery =
  | { status: 'delivered'; customer: Customer }
  | { status: 'refused'; reason: string }
  | { status: 'waiting' };

export function queuedStamps(): QueuedStamp[] {
  return recallAll<QueuedStamp>(STORAGE_PREFIX).sort((a, b) => a.givenAt.localeCompare(b.givenAt));
}

export function keepStamp(stamp: QueuedStamp): boolean {
  return remember(STORAGE_PREFIX + stamp.key, stamp);
}

export function dropStamp({ key }: QueuedStamp): void {
  forget(STORAGE_PREFIX + key);
}

export function currentStamp({ key }: QueuedStamp): QueuedStamp | undefined {
  return recall(STORAGE_PREFIX + key);
}

/** Tries once to hand a stamp to the server, and records on the device how far it got. */
export async function deliver(
  stamp: QueuedStamp,
  { hasWaited }: { hasWaited: boolean },
): Promise<Delivery> {
  const { businessId, phone = '', givenAt } = stamp;
  let { customerId } = stamp;
  const headers = { [ACCOUNT_HEADER]: stamp.userId };

  if (!customerId) {
    const { data, error } = await findByPhone(phone, {
      path: { businessId },
      headers,
      fetch: impatientFetch,
    });
    if (error) return settleFailure(stamp, error);
    if (!data) return refuse(stamp, 'Ese teléfono no tiene tarjeta.');
    customerId = data.id;
  }

  // Meanwhile it may have been undone, or resolved by another tab, whose answer then stands.
  const stored = currentStamp(stamp);
  if (!stored) return { status: 'waiting' };
  // The id is saved first: by the next attempt the phone could be somebody else's.
  const resolved = { customerId, ...stored, wasSent: true };
  if (!keepStamp(resolved)) return { status: 'waiting' };

  const post = (body: { givenAt?: string }): Promise<Answer<Customer>> =>
    api.POST(`${CUSTOMER}/stamps`, {
      params: { path: { businessId, customerId: resolved.customerId } },
      headers: { ...headers, 'Idempotency-Key': stamp.key },
      body,
      fetch: impatientFetch,
    });
  // The device's clock may be wrong, so it dates only a stamp that had to wait. If the server knows
  // the key in the other form, an earlier attempt did arrive, and repeating it fetches its answer.
  const [body, otherBody] = hasWaited ? [{ givenAt }, {}] : [{}, { givenAt }];
  const first = await post(body);
  const { data, error } =
    first.error?.code === 'idempotency_key_reused' ? await post(otherBody) : first;
  if (error) return settleFailure(resolved, error);
  dropStamp(stamp);
  return { status: 'delivered', customer: data };
}

function settleFailure(stamp: QueuedStamp, problem: Problem): Delivery {
  const mayPass = problem.status >= 500 || problem.status === 401 || problem.status === 429;
  return mayPass ? { status: 'waiting' } : refuse(stamp, problem.detail);
}

function refuse(stamp: QueuedStamp, reason: string): Delivery {
  const stored = currentStamp(stamp);
  if (stored) keepStamp({ ...stored, refusal: reason });
  return { status: 'refused', reason };
}
