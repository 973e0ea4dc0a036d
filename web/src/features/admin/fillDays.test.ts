import { expect, test } from 'vitest';
import { fillDays } from './fillDays';

test('days without views keep their place in the chart, across a month end', () => {
  const listed = [
    { day: '2026-02-27', views: 4 },
    { day: '2026-03-01', views: 9 },
  ];
  expect(fillDays(listed, 4).map(({ views }) => views)).toEqual([0, 4, 0, 9]);
});
