import { expect, test } from 'vitest';
import { tellBonus } from './sentences';

test.each([
  [[2], null, null, 'Doble sello los martes'],
  [[2], '00:00', '24:00', 'Doble sello los martes'],
  [[7, 6], null, null, 'Doble sello los sábados y domingos'],
  [
    [1, 3, 5],
    '18:00',
    '24:00',
    'Doble sello los lunes, miércoles y viernes, de 18:00 a medianoche',
  ],
  [[1, 2, 3, 4, 5], '08:00', '10:30', 'Doble sello de lunes a viernes, de 8:00 a 10:30'],
  [[1, 2, 3, 4, 5, 6, 7], null, null, 'Doble sello todos los días'],
  [[5], '22:00', '02:00', 'Doble sello los viernes, de 22:00 a 2:00 del día siguiente'],
])('%j from %s to %s reads "%s"', (weekdays, from, to, sentence) => {
  expect(tellBonus({ weekdays, from, to, multiplier: 2 })).toBe(sentence);
});
