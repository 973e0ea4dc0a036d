const NATIONAL_DIGITS = 10;
/** Mexico's country code, with or without the old mobile 1, and the old long-distance prefixes. */
const DIALLING_PREFIX = /^((00)?521?|04[45]|01)$/;

/** The ten digits of a Mexican number however it was typed, or null if it is not one. */
export function parsePhone(typed: string): string | null {
  const digits = typed.replace(/\D/g, '');
  const prefix = digits.slice(0, -NATIONAL_DIGITS);
  const startsWithCountryCode = /^\D*\+/.test(typed);
  if (digits.length < NATIONAL_DIGITS) return null;
  if (startsWithCountryCode && !prefix.startsWith('52')) return null;
  return prefix === '' || DIALLING_PREFIX.test(prefix) ? digits.slice(-NATIONAL_DIGITS) : null;
}

/** "55 1234 5678" where the area code has two digits, "449 123 4567" elsewhere. */
export function formatPhone(digits: string): string {
  return digits.replace(/^(55|56|33|81|\d{3})(\d+)(\d{4})$/, '$1 $2 $3');
}
