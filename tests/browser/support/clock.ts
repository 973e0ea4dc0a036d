import { rename, writeFile } from 'node:fs/promises';
import type { Shop } from './accounts';

export const HOURS = { open: 13, closed: 2 };

/** Moves a shop to the time zone in which it is now this hour, whenever the test runs. */
export async function setShopHour(shop: Shop, hour: number): Promise<void> {
  const ahead = ((hour - new Date().getUTCHours() + 36) % 24) - 12;
  // These zones' names have the opposite sign.
  await shop.call('PATCH', '', { timeZone: `Etc/GMT${ahead > 0 ? '-' : '+'}${Math.abs(ahead)}` });
}

/** Sets the time of a server that runs with `--clock-file`, which must never read half of it. */
export async function setClock(file: string, instant: string): Promise<void> {
  await writeFile(`${file}.next`, instant);
  await rename(`${file}.next`, file);
}
