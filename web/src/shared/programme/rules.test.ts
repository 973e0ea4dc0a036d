import { expect, test } from 'vitest';
import { multiplierAt } from './rules';

const MEXICO_CITY = { utcOffsets: [{ from: '2020-01-01T00:00:00Z', minutes: -360 }] };
const BONUSES = [
  { weekdays: [2], from: null, to: null, multiplier: 2 },
  { weekdays: [2], from: '16:00', to: '18:00', multiplier: 3 },
  { weekdays: [7], from: '22:00', to: '02:00', multiplier: 4 },
];

test.each([
  ['Tuesday begins', '2026-03-03T00:00', 2],
  ['the highest applies from its first minute', '2026-03-03T16:00', 3],
  ['its last hour is left out', '2026-03-03T18:00', 2],
  ['it is Wednesday only in UTC', '2026-03-03T23:59', 2],
  ['Wednesday', '2026-03-04T00:00', 1],
  ["Sunday's small hours are Saturday's night", '2026-03-08T01:00', 1],
  ['Sunday night', '2026-03-08T22:00', 4],
  ['Sunday night runs into Monday', '2026-03-09T01:59', 4],
  ['and ends', '2026-03-09T02:00', 1],
])('%s', (_name, localTime, multiplier) => {
  expect(multiplierAt(BONUSES, Date.parse(`${localTime}-06:00`), MEXICO_CITY)).toBe(multiplier);
});
