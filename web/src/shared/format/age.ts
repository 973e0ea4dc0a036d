const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const ages = new Intl.RelativeTimeFormat('es-MX');

/** "hace 5 horas", "hace 40 días". It is never finer than an hour. */
export function formatAge(instant: string): string {
  const age = Date.now() - Date.parse(instant);
  if (age < HOUR_MS) return 'hace menos de una hora';
  if (age < 2 * DAY_MS) return ages.format(-Math.floor(age / HOUR_MS), 'hour');
  return ages.format(-Math.floor(age / DAY_MS), 'day');
}
