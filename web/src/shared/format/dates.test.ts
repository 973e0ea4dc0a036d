import { expect, test } from 'vitest';
import { endOfMinute, formatDate, formatMoment } from './dates';

const TIJUANA = {
  utcOffsets: [
    { from: '2025-11-02T09:00:00Z', minutes: -480 },
    { from: '2026-03-08T10:00:00Z', minutes: -420 },
  ],
};

test.each([
  ['2026-01-15T12:00', '2026-01-15T20:00:59.999Z'],
  ['2026-07-15T12:00', '2026-07-15T19:00:59.999Z'],
  ['2026-03-08T01:59', '2026-03-08T09:59:59.999Z'],
  ['2026-03-08T03:00', '2026-03-08T10:00:59.999Z'],
  ['2020-07-15T12:00', '2020-07-15T20:00:59.999Z'],
  ['0002-07-15T12:00', undefined],
  ['', undefined],
])('"%s" in Tijuana ends at %s', (localTime, instant) => {
  expect(endOfMinute(localTime, TIJUANA)).toBe(instant);
});

test.each([
  ['2026-03-08T09:59:00Z', /^8 mar 2026, 1:59\sa/],
  ['2026-03-08T10:00:00Z', /^8 mar 2026, 3:00\sa/],
  ['2026-01-01T02:00:00Z', /^31 dic 2025, 6:00\sp/],
])('%s reads %s in Tijuana', (instant, reading) => {
  expect(formatMoment(instant, TIJUANA)).toMatch(reading);
});

test('a calendar day is never shown as raw digits', () => {
  expect(formatDate('2026-03-05')).toBe('5 mar 2026');
});
