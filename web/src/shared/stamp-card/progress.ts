export interface Progress {
  filledSlots: number;
  rewardsReady: number;
  /** Stamps beyond the ready rewards, which count toward the next one. */
  remainder: number;
  missing: number;
}

/** The server says `rewardsReady`. This is for a card that it cannot speak for, such as a preview. */
export function rewardsIn(stamps: number, goal: number): number {
  return Math.floor(stamps / goal);
}

export function progressOf(
  stamps: number,
  goal: number,
  rewardsReady = rewardsIn(stamps, goal),
): Progress {
  return {
    filledSlots: Math.min(stamps, goal),
    rewardsReady,
    remainder: stamps % goal,
    missing: Math.max(goal - stamps, 0),
  };
}

/** The numbers of a card's slots, from 1. */
export function slotNumbers(goal: number): number[] {
  return Array.from({ length: goal }, (_, index) => index + 1);
}

/** Five slots a row, unless another width leaves no row half empty. */
export function columnsFor(goal: number): number {
  if (goal <= 4) return goal;
  const fitting = [5, 6, 4, 7].find((columns) => goal % columns === 0 && goal / columns <= 5);
  return fitting ?? (goal > 20 ? 6 : 5);
}

/** At most ten dots to a line, in lines as even as they can be. */
export function dotsPerLine(goal: number): number {
  return Math.ceil(goal / Math.ceil(goal / 10));
}
