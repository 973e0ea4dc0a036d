import { expect, test } from 'vitest';
import { endOfMinute } from './endOfMinute';

test.each([
  ['2026-03-05T19:00', 'America/Mexico_City', '2026-03-06T01:00:59.999Z'],
  ['2026-01-15T12:00', 'America/Tijuana', '2026-01-15T20:00:59.999Z'],
  ['2026-07-15T12:00', 'America/Tijuana', '2026-07-15T19:00:59.999Z'],
  ['0002-07-15T12:00', 'America/Tijuana', undefined],
  ['', 'America/Tijuana', undefined],
])('"%s" in %s ends at %s', (localTime, timeZone, instant) => {
  expect(endOfMinute(localTime, timeZone)).toBe(instant);
});
