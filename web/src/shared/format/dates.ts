/** "5 mar 2026, 7:00 p.m." in the given time zone, or else the device's. */
export function formatMoment(instant: string, timeZone?: string): string {
  return new Date(instant).toLocaleString('es-MX', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone,
  });
}

/** "5 mar", from a calendar day such as 2026-03-05, which is the same in every time zone. */
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString('es-MX', {
    day: 'numeric',
    month: 'short',
    timeZone: 'UTC',
  });
}
