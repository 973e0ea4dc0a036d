import { expect, test } from 'vitest';
import { formatPesos, parsePesos } from './pesos';

test.each([
  ['50', 5_000],
  [' $ 50. ', 5_000],
  ['19.99', 1_999],
  ['49,9', 4_990],
  ['.5', 50],
  ['1,250', 125_000],
  ['$1,250.50', 125_050],
])('"%s" is %i centavos', (typed, centavos) => {
  expect(parsePesos(typed)).toBe(centavos);
  expect(parsePesos(formatPesos(centavos))).toBe(centavos);
});

test.each(['', '$', '.', '-5', '1.250', '1,25,0', '1e3', 'cien'])('"%s" is no amount', (typed) => {
  expect(parsePesos(typed)).toBeUndefined();
});
