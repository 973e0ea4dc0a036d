const LEAP_YEAR = 2024;

/** "5 de marzo", from "03-05". */
export function formatBirthday(birthday: string): string {
  return new Date(`${LEAP_YEAR}-${birthday}`).toLocaleDateString('es-MX', {
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  });
}
