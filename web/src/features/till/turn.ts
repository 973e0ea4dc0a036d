import type { Customer } from '@/shared/api/types';
import type { Claim } from './cardCode';
import type { QueuedStamp } from './stampQueue';

/** What was just done for the customer, and what it takes to undo it. */
export type Receipt =
  { kind: 'stamp' | 'reward'; position: number } | { kind: 'queued'; stamp: QueuedStamp };

/** Without a connection there is a claim and no customer. */
export interface Serving {
  step: 'serving';
  claim: Claim;
  customer?: Customer;
  receipt?: Receipt;
}

export type Turn =
  { step: 'free' } | { step: 'finding' } | { step: 'enrolling'; phone: string } | Serving;

/** With `done`, the customer is the answer to that write, whose position is what undoes it. */
export function serving(customer: Customer, done?: 'stamp' | 'reward'): Serving {
  const { id, position } = customer;
  const receipt = done && position ? { kind: done, position } : undefined;
  return { step: 'serving', claim: { customerId: id }, customer, receipt };
}

/** A turn keeps its claim while its customer's balance is brought up to date. */
export function isSameTurn(one: Turn, other: Turn): boolean {
  return one.step === 'serving' && other.step === 'serving'
    ? one.claim === other.claim
    : one === other;
}

/** Brings the screen up to date when a queued stamp turns out to be the shown customer's. */
export function turnAfterDelivery(turn: Turn, stamp: QueuedStamp, customer: Customer): Turn {
  if (turn.step !== 'serving') return turn;
  if (turn.receipt?.kind === 'queued' && turn.receipt.stamp.key === stamp.key) {
    return serving(customer, 'stamp');
  }
  return turn.customer?.id === customer.id ? { ...turn, customer } : turn;
}
