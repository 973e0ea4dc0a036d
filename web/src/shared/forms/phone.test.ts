import { expect, test } from 'vitest';
import phoneTable from '../../../../tests/fixtures/phones.tsv?raw';
import { formatPhone, parsePhone } from './phone';

const cases = phoneTable
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split('\t').map((cell): string => JSON.parse(`"${cell}"`)));

test.each(cases)('%s means %s', (typed = '', result) => {
  expect(parsePhone(typed) ?? 'invalid').toBe(result);
});

test('ten digits that include a country code are not a national number', () => {
  expect(parsePhone('+52 1234 5678')).toBeNull();
  expect(parsePhone('+45 1234 5678')).toBeNull();
});

test('a number is grouped by the length of its area code', () => {
  expect(formatPhone('5512345678')).toBe('55 1234 5678');
  expect(formatPhone('4491234567')).toBe('449 123 4567');
});
