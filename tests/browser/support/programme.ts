import { expect, type Locator, type Page } from '@playwright/test';
import type { Program } from '../../../web/src/shared/api/types';
import type { Server } from './server';

/** It applies whenever a test runs. */
export const ALWAYS_DOUBLE = {
  weekdays: [1, 2, 3, 4, 5, 6, 7],
  from: null,
  to: null,
  multiplier: 2,
};

export const EVERY_RULE: Partial<Program> = {
  stampsPerReward: 12,
  milestones: [
    { stamps: 6, reward: 'Un café' },
    { stamps: 15, reward: 'Una taza' },
  ],
  bonuses: [ALWAYS_DOUBLE, { weekdays: [5, 6], from: '22:00', to: '02:00', multiplier: 2 }],
  centavosPerStamp: 5_000,
  welcomeGift: 'Una galleta',
  birthdayGift: 'Una rebanada de pastel',
  expiryMonths: 12,
};

export function ruleSwitch(page: Page, name: string): Locator {
  return page.getByRole('switch', { name });
}

/** Runs the lapses and birthdays that are due, without waiting for midnight. */
export async function runDailyWork(server: Server): Promise<void> {
  const isResting = "kind = 'daily_work' and lease_id is null and run_at > now()";
  const expectRow = (query: string): Promise<void> =>
    expect.poll(() => server.sql(query), { intervals: [100] }).toBe('1');
  await expectRow(`update jobs set run_at = now() where ${isResting} returning 1`);
  await expectRow(`select 1 from jobs where ${isResting}`);
}
