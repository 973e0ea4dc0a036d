import type { Bonus, Milestone } from '../api/types';
import { formatPesos } from '../format/pesos';
import { END_OF_DAY, hoursOf, type Rules, START_OF_DAY } from './rules';

// Each rule as its owner would say it. The settings, the terms and the audit log all use these.

/** From Monday, which is 1. */
export const WEEKDAYS = ['lunes', 'martes', 'miércoles', 'jueves', 'viernes', 'sábado', 'domingo'];

const MULTIPLES: Record<number, string> = {
  2: 'Doble',
  3: 'Triple',
  4: 'Cuádruple',
  5: 'Quíntuple',
};
const SHORTEST_RANGE_OF_DAYS = 3;

export function tellMilestone({ stamps, reward }: Milestone): string {
  return `«${reward}» ${stamps === 1 ? 'al primer sello' : `a los ${stamps} sellos`}`;
}

export function tellMultiplier(multiplier: number): string {
  return `${MULTIPLES[multiplier] ?? `× ${multiplier}`} sello`;
}

export function tellBonus(bonus: Bonus): string {
  return `${tellMultiplier(bonus.multiplier)} ${tellDays(bonus.weekdays)}${tellHours(bonus)}`;
}

export function tellAmount(centavosPerStamp: number): string {
  return `Un sello por cada ${formatPesos(centavosPerStamp)} de compra`;
}

export function tellWelcome(gift: string): string {
  return `«${gift}» de bienvenida, en la primera visita`;
}

export function tellBirthday(gift: string): string {
  return `«${gift}» en el mes del cumpleaños`;
}

export function tellExpiry(months: number): string {
  return `Los sellos vencen tras ${months} meses sin usar la tarjeta`;
}

/** A sentence for each rule that is on. */
export function tellRules(rules: Rules): string[] {
  const { milestones, bonuses, centavosPerStamp, welcomeGift, birthdayGift, expiryMonths } = rules;
  return [
    ...milestones.map(tellMilestone),
    ...(welcomeGift ? [tellWelcome(welcomeGift)] : []),
    ...(birthdayGift ? [tellBirthday(birthdayGift)] : []),
    // Two bonuses may be the same.
    ...new Set(bonuses.map(tellBonus)),
    ...(centavosPerStamp ? [tellAmount(centavosPerStamp)] : []),
    ...(expiryMonths ? [tellExpiry(expiryMonths)] : []),
  ];
}

function tellDays(weekdays: number[]): string {
  const names = WEEKDAYS.filter((_, index) => weekdays.includes(index + 1));
  if (names.length === WEEKDAYS.length) return 'todos los días';
  const isUnbroken = Math.max(...weekdays) - Math.min(...weekdays) + 1 === names.length;
  if (isUnbroken && names.length >= SHORTEST_RANGE_OF_DAYS)
    return `de ${names[0]} a ${names[names.length - 1]}`;
  const plurals = names.map((name) => name.replace(/o$/, 'os'));
  return `los ${plurals.join(', ').replace(/, (?=[^,]+$)/, ' y ')}`;
}

function tellHours(bonus: Bonus): string {
  const { from, to } = hoursOf(bonus);
  const endsAtMidnight = to === END_OF_DAY || to === START_OF_DAY;
  if (endsAtMidnight) return from === START_OF_DAY ? '' : `, de ${tellHour(from)} a medianoche`;
  return `, de ${tellHour(from)} a ${tellHour(to)}${to < from ? ' del día siguiente' : ''}`;
}

function tellHour(hour: string): string {
  return hour.replace(/^0/, '');
}
