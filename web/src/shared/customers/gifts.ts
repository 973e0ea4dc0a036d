import type { Customer, Gift } from '../api/types';

const OCCASIONS: Record<string, string> = {
  milestone: 'Regalo por sus sellos',
  welcome: 'Regalo de bienvenida',
  birthday: 'Regalo de cumpleaños',
};

/** A newer server may have more kinds. */
export function occasionOf({ kind }: Pick<Gift, 'kind'>): string {
  return OCCASIONS[kind] ?? 'Regalo';
}

/** A gift's id is its place in the log, so those past a stamp's own came with it. */
export function tellGiftsEarned({ gifts, position = Infinity }: Customer): string | undefined {
  const earned = gifts.filter(({ id }) => Number(id) > position);
  if (earned.length === 0) return undefined;
  const names = earned.map(({ reward }) => `«${reward}»`).join(', ');
  return `¡Ganó ${earned.length === 1 ? 'un regalo' : `${earned.length} regalos`}: ${names}!`;
}
