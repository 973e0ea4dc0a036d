import type { Bonus, Milestone, Program } from '@/shared/api/types';
import { formatPesos, parsePesos } from '@/shared/format/pesos';
import { END_OF_DAY, NO_RULES, START_OF_DAY } from '@/shared/programme/rules';
import { tellRules } from '@/shared/programme/sentences';

/** A rule that is turned off. A form cannot hold null, which to it is "not edited". */
export const OFF = false;

/** The programme as its form holds it. A form compares by identity, so the lists are JSON. */
export interface Draft {
  stampsPerReward: number;
  milestones: string;
  bonuses: string;
  /** In pesos, as typed. */
  centavosPerStamp: string | typeof OFF;
  welcomeGift: string | typeof OFF;
  birthdayGift: string | typeof OFF;
  expiryMonths: number | typeof OFF;
}

export function draftOf(program: Program): Draft {
  const { centavosPerStamp } = program;
  return {
    stampsPerReward: program.stampsPerReward,
    milestones: packMilestones(program.milestones),
    bonuses: packBonuses(program.bonuses),
    centavosPerStamp: centavosPerStamp ? formatPesos(centavosPerStamp).replace('$', '') : OFF,
    welcomeGift: program.welcomeGift ?? OFF,
    birthdayGift: program.birthdayGift ?? OFF,
    expiryMonths: program.expiryMonths ?? OFF,
  };
}

/** What the API takes for these fields of a draft, and nothing for the others. */
export function changesOf(draft: Partial<Draft>): Partial<Program> {
  return {
    ...(draft.stampsPerReward && { stampsPerReward: draft.stampsPerReward }),
    ...(draft.milestones && { milestones: unpackMilestones(draft.milestones) }),
    ...(draft.bonuses && { bonuses: unpackBonuses(draft.bonuses) }),
    ...('centavosPerStamp' in draft && {
      centavosPerStamp: parsePesos(draft.centavosPerStamp || '') ?? null,
    }),
    ...('welcomeGift' in draft && { welcomeGift: draft.welcomeGift || null }),
    ...('birthdayGift' in draft && { birthdayGift: draft.birthdayGift || null }),
    ...('expiryMonths' in draft && { expiryMonths: draft.expiryMonths || null }),
  };
}

/** Names change no figure, so a gift can be tried before it has one, and typing it asks nothing. */
export function withoutNames(draft: Draft): Draft {
  const reward = 'Regalo';
  return {
    ...draft,
    milestones: packMilestones(
      unpackMilestones(draft.milestones).map((each) => ({ ...each, reward })),
    ),
    welcomeGift: draft.welcomeGift !== OFF && reward,
    birthdayGift: draft.birthdayGift !== OFF && reward,
  };
}

/** One field in words, for the question about a clash. */
export function tellField(name: keyof Draft, value: Draft[keyof Draft] | undefined): string {
  if (name === 'stampsPerReward') return `${value} sellos`;
  return tellRules({ ...NO_RULES, ...changesOf({ [name]: value }) }).join('; ') || 'Desactivado';
}

export function packMilestones(milestones: Milestone[]): string {
  return JSON.stringify(milestones.map(({ stamps, reward }) => ({ stamps, reward })));
}

export function unpackMilestones(packed: string): Milestone[] {
  return JSON.parse(packed);
}

export function packBonuses(bonuses: Bonus[]): string {
  return JSON.stringify(
    bonuses.map(({ weekdays, from, to, multiplier }) => ({
      weekdays: [...weekdays].sort(),
      from,
      // A time field has no 24:00.
      to: to === END_OF_DAY ? START_OF_DAY : to,
      multiplier,
    })),
  );
}

export function unpackBonuses(packed: string): Bonus[] {
  return JSON.parse(packed);
}
