import { expect, test } from 'vitest';
import type { Gift } from '../api/types';
import { tellGiftsEarned } from './gifts';

function newsOf(...rewards: string[]): string | undefined {
  const gifts = rewards.map((reward, index) => ({ id: String(index + 2), reward }) as Gift);
  return tellGiftsEarned({ gifts, position: 1 });
}

test('the news names each gift once, and only counts many', () => {
  expect(newsOf('Pan', 'Café', 'Café')).toBe('¡Ganó 3 regalos: «Pan», «Café» × 2!');
  expect(newsOf('Pan', 'Café', 'Té')).toBe('¡Ganó 3 regalos!');
});
