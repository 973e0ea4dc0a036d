import type { Bonus } from '@/shared/api/types';
import { formatPesos, parsePesos } from '@/shared/format/pesos';
import { checkRequired, type FieldError } from '@/shared/forms/rules';
import type { FieldErrors } from '@/shared/forms/useForm';
import { type Draft, OFF, unpackBonuses, unpackMilestones } from './draft';

const FEWEST_CENTAVOS = 100;
const MOST_CENTAVOS = 10_000_000;

export function checkDraft(draft: Draft): FieldErrors<Draft> {
  return {
    milestones: unpackMilestones(draft.milestones)
      .map(({ reward }) => checkGift(reward))
      .find(Boolean),
    bonuses: unpackBonuses(draft.bonuses).map(checkBonus).find(Boolean),
    centavosPerStamp: checkAmount(draft.centavosPerStamp),
    welcomeGift: checkGift(draft.welcomeGift),
    birthdayGift: checkGift(draft.birthdayGift),
  };
}

export function checkGift(name: string | typeof OFF): FieldError {
  return name === OFF ? undefined : checkRequired(name, 'Escribe qué regalas.');
}

export function checkBonus(bonus: Bonus): FieldError {
  return checkDays(bonus) ?? checkHours(bonus);
}

export function checkDays({ weekdays }: Bonus): FieldError {
  return weekdays.length === 0 ? 'Elige al menos un día.' : undefined;
}

export function checkHours({ from, to }: Bonus): FieldError {
  if (from === '' || to === '') return 'Escribe las dos horas.';
  return from && from === to ? 'Elige dos horas distintas.' : undefined;
}

export function checkAmount(typed: string | typeof OFF): FieldError {
  if (typed === OFF) return undefined;
  const centavos = parsePesos(typed) ?? 0;
  return centavos < FEWEST_CENTAVOS || centavos > MOST_CENTAVOS
    ? `Escribe un monto de ${formatPesos(FEWEST_CENTAVOS)} a ${formatPesos(MOST_CENTAVOS)}, como 50 o 49.90.`
    : undefined;
}
