import { FileQuestion, type LucideIcon } from 'lucide-react';
import type { ActorKind, EventNote } from '../api/types';
import { type Clock, formatMoment } from '../format/dates';
import { shortId } from '../format/text';
import { ROLE_NAMES } from '../session/roles';
import { EVENT_WORDINGS, type EventData } from './wordings';

/** Any smaller gap between a stamp and its arrival is just the device's clock. */
const LATE_FROM_MS = 2 * 60_000;

interface Happening {
  type: string;
  at: string;
  data: unknown;
}

interface Context {
  clock: Clock;
  /** What the server knows of the event beyond its data. */
  note?: EventNote;
  /** By ref, where the reader may know them. */
  customerNames?: Record<string, string>;
}

export interface EventDescription {
  icon: LucideIcon;
  sentence: string;
  /** Its circumstances, a sentence each. */
  details: string[];
}

/** An event in plain Spanish. One that is unknown or damaged is still listed, by its type. */
export function describeEvent(event: Happening, context: Context): EventDescription {
  try {
    const { icon, tell } = EVENT_WORDINGS[event.type as keyof EventData];
    const sentence = tell(event.data as never, context.note);
    return { icon, sentence, details: detailsOf(event, context) };
  } catch {
    return { icon: FileQuestion, sentence: event.type, details: [] };
  }
}

/** "Lupita (cajero)", or the role alone for someone without a name. */
export function describeActor(kind: ActorKind, name?: string | null): string {
  const role = ROLE_NAMES[kind] ?? kind;
  return name ? `${name} (${role.toLowerCase()})` : role;
}

function detailsOf({ at, data }: Happening, { clock, note, customerNames }: Context): string[] {
  const { givenAt = at, givenBy, from, into } = data as Record<string, string | undefined>;
  const otherCard = from ?? into;
  const details: string[] = [];
  if (Date.parse(at) - Date.parse(givenAt) >= LATE_FROM_MS)
    details.push(`Se dio sin conexión el ${formatMoment(givenAt, clock)}`);
  if (givenBy) {
    const giver = note?.memberName ?? 'otra persona del equipo';
    details.push(`Lo dio ${giver} y lo aplicó ${note?.actorName ?? 'el dueño'}.`);
  }
  if (note?.undone) {
    const { position, type, actorName } = note.undone;
    const entry = type === 'RewardRedeemed' ? 'el canje' : 'los sellos';
    const author = actorName ? `, de ${actorName}` : '';
    details.push(
      `Deshace ${entry} del ${formatMoment(note.undone.at, clock)} (#${position}${author}).`,
    );
  }
  if (otherCard) {
    const holder = customerNames?.[otherCard];
    details.push(`La otra tarjeta: ${holder ? `${holder}, ` : ''}${shortId(otherCard)}.`);
  }
  return details;
}
