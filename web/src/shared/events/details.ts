import type { EventData, EventNote } from '../api/types';
import { type Clock, formatMoment } from '../format/dates';
import { formatPesos } from '../format/pesos';
import { shortId } from '../format/text';
import { tellMultiplier } from '../programme/sentences';

// The sentences that go under an event, to tell its circumstances.

/** Any smaller gap between a stamp and its arrival is just the device's clock. */
const LATE_FROM_MS = 2 * 60_000;

const UNDONE_ENTRIES: Record<string, string> = {
  RewardRedeemed: 'el canje',
  GiftRedeemed: 'el canje',
  StampsLapsed: 'el vencimiento',
};

export interface EventContext {
  /** When the event was recorded. */
  at: string;
  clock: Clock;
  /** What the server knows of the event beyond its data. */
  note?: EventNote;
  /** By ref, where the reader may know them. */
  customerNames?: Record<string, string>;
}

export function howItWasGiven(
  {
    givenAt,
    givenBy,
    amountCentavos,
    multiplier,
  }: Extract<EventData, { type: 'StampsAdded' }>['data'],
  { at, clock, note }: EventContext,
): string[] {
  const details: string[] = [];
  if (amountCentavos) details.push(`Por una compra de ${formatPesos(amountCentavos)}.`);
  if (multiplier && multiplier > 1)
    details.push(`Con ${tellMultiplier(multiplier).toLowerCase()}.`);
  if (givenAt && Date.parse(at) - Date.parse(givenAt) >= LATE_FROM_MS)
    details.push(`Se dio sin conexión el ${formatMoment(givenAt, clock)}`);
  if (givenBy) {
    const giver = note?.memberName ?? 'otra persona del equipo';
    details.push(`Lo dio ${giver} y lo aplicó ${note?.actorName ?? 'el dueño'}.`);
  }
  return details;
}

export function whatItUndoes({ clock, note }: EventContext): string[] {
  if (!note?.undone) return [];
  const { at, position, type, actorName } = note.undone;
  const entry = UNDONE_ENTRIES[type] ?? 'los sellos';
  const author = actorName ? `, de ${actorName}` : '';
  return [`Deshace ${entry} del ${formatMoment(at, clock)} (#${position}${author}).`];
}

export function otherCard(ref: string, { customerNames }: EventContext): string[] {
  const holder = customerNames?.[ref];
  return [`La otra tarjeta: ${holder ? `${holder}, ` : ''}${shortId(ref)}.`];
}
