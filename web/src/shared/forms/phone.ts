const NATIONAL_DIGITS = 10;
/** Mexico's country code, the old mobile 1 and the old long-distance prefixes, as they combine. */
const DIALLING_PREFIX = /^((\+|00)?52(1|01|04[45])?|01|04[45]|)$/;
/** A number of seven digits or more, what follows it, and a last short group of digits. */
const LAST_GROUP = /^((?:\D*\d){7,})(\D+)(\d{1,6})\D*$/;

/** The ten digits of a Mexican number however it was typed, or null if it is not one. */
export function parsePhone(typed: string): string | null {
  const dialled = withoutExtension(typed.normalize('NFKC')).replace(/[^\d+]/g, '');
  const national = dialled.slice(-NATIONAL_DIGITS);
  const isMexican = DIALLING_PREFIX.test(dialled.slice(0, -NATIONAL_DIGITS));
  return isMexican && /^\d{10}$/.test(national) ? national : null;
}

/** An extension's digits must never fill up a number that is short of ten. */
function withoutExtension(typed: string): string {
  const [, number = '', between = '', digits = ''] = LAST_GROUP.exec(typed) ?? [];
  // As in "5000-1000, 12" or "5000-1000/01", and not in "55/1234/5678".
  const isSetApart =
    digits.length <= 4 &&
    [...',;/'].some((mark) => between.includes(mark) && !number.includes(mark));
  return isSetApart || /[\p{L}#*]/u.test(between) ? number : typed;
}

/** "55 1234 5678" where the area code has two digits, "449 123 4567" elsewhere. */
export function formatPhone(digits: string): string {
  return digits.replace(/^(55|56|33|81|\d{3})(\d+)(\d{4})$/, '$1 $2 $3');
}
