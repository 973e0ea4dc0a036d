const NATIONAL_DIGITS = 10;
/** Mexico's country code, the old mobile 1 and the old long-distance prefixes, as they combine. */
const DIALLING_PREFIX = /^((\+|00)?52(1|01|04[45])?|01|04[45]|)$/;
const NAMED_EXTENSION =
  /(\d)[^\p{L}\d#]*(ext|extensi[oó]n|e?x|int|interno|anexo|#)[^\p{L}\d#]*\d{1,6}\D*$/iu;
/** As in "5000-1000, 12" or "5000-1000/01", and not in "55/1234/5678". */
const SET_APART = /^(.*\d)\D*([,;/])\D*\d{1,4}\D*$/;

/** The ten digits of a Mexican number however it was typed, or null if it is not one. */
export function parsePhone(typed: string): string | null {
  const dialled = withoutExtension(typed.normalize('NFKC')).replace(/[^\d+]/g, '');
  const national = dialled.slice(-NATIONAL_DIGITS);
  const isMexican = DIALLING_PREFIX.test(dialled.slice(0, -NATIONAL_DIGITS));
  return isMexican && /^\d{10}$/.test(national) ? national : null;
}

/** An extension's digits must never fill up a number that is short of ten. */
function withoutExtension(typed: string): string {
  const [, number, mark = ''] = SET_APART.exec(typed) ?? [];
  return number && !number.includes(mark) ? number : typed.replace(NAMED_EXTENSION, '$1');
}

/** "55 1234 5678" where the area code has two digits, "449 123 4567" elsewhere. */
export function formatPhone(digits: string): string {
  return digits.replace(/^(55|56|33|81|\d{3})(\d+)(\d{4})$/, '$1 $2 $3');
}
