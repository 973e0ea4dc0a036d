// A browser's table of time zones is as old as the browser, and Mexico's clocks changed in 2022.
// So the server says how far a business's clock is from UTC, and no zone is ever named here.

const MINUTE_MS = 60_000;
const LOCAL_MINUTE = /^[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d/;

/** A business's clock: its offset from each instant on, oldest first. */
export interface Clock {
  utcOffsets: { from: string; minutes: number }[];
}

/** "5 mar 2026, 7:00 p.m." on the given clock, or else the device's. */
export function formatMoment(instant: string, clock?: Clock): string {
  const time = Date.parse(instant);
  return new Date(time + offsetAt(time, clock)).toLocaleString('es-MX', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: 'UTC',
  });
}

/** "5 mar", from a calendar day such as 2026-03-05, which is the same in every time zone. */
export function formatDay(day: string, year?: 'numeric'): string {
  return new Date(day).toLocaleDateString('es-MX', {
    day: 'numeric',
    month: 'short',
    year,
    timeZone: 'UTC',
  });
}

/** "5 mar 2026". */
export function formatDate(day: string): string {
  return formatDay(day, 'numeric');
}

/**
 * The last instant of a minute on a clock, so that replaying to "19:00" includes what the log shows
 * as done at 19:00. Undefined while the text is not yet a whole date and time.
 */
export function endOfMinute(localTime: string, clock: Clock): string | undefined {
  const minute = LOCAL_MINUTE.exec(localTime)?.[0];
  if (!minute) return undefined;
  const reading = Date.parse(`${minute}:59.999Z`);
  const roughTime = reading - offsetAt(reading, clock);
  return new Date(reading - offsetAt(roughTime, clock)).toISOString();
}

/** How far a clock is ahead of UTC at an instant, in milliseconds. */
export function offsetAt(time: number, clock: Clock | undefined): number {
  const offsets = clock?.utcOffsets ?? [];
  const inForce = offsets.filter(({ from }) => Date.parse(from) <= time).pop() ?? offsets[0];
  return (inForce?.minutes ?? -new Date(time).getTimezoneOffset()) * MINUTE_MS;
}
