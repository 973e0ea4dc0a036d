import type { Bonus } from '@/shared/api/types';
import type { Clock } from '@/shared/format/dates';
import { MOST_STAMPS_A_VISIT, multiplierAt } from '@/shared/programme/rules';
import type { Visit } from './stampQueue';

/** The server takes an older visit as made when it arrives. */
const DATED_WITHIN_MS = 72 * 60 * 60 * 1_000;

/** The visit with no amount that gives the stamps that were promised, under today's bonuses. */
export function asPromised(
  { quantity = 1, multiplier: promised = 1, givenAt }: Visit & { givenAt: string },
  bonuses: Bonus[],
  clock: Clock,
): { quantity: number; multiplier: number; amountCentavos: undefined } {
  const given = Date.parse(givenAt);
  const time = Date.now() - given < DATED_WITHIN_MS ? given : Date.now();
  const multiplier = multiplierAt(bonuses, time, clock);
  const needed = Math.ceil((quantity * promised) / multiplier);
  return { quantity: Math.min(needed, MOST_STAMPS_A_VISIT), multiplier, amountCentavos: undefined };
}
