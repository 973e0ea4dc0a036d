/** "5 mar 2026, 7:00 p.m." in the given time zone, or else the device's. */
export function formatMoment(instant: string, timeZone?: string): string {
  return new Date(instant).toLocaleString('es-MX', {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone,
  });
}
