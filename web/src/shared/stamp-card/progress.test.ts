import { expect, test } from 'vitest';
import { columnsFor, dotsPerLine, progressOf } from './progress';

test.each([
  { stamps: 0, goal: 10, filledSlots: 0, rewardsReady: 0, remainder: 0, missing: 10 },
  { stamps: 9, goal: 10, filledSlots: 9, rewardsReady: 0, remainder: 9, missing: 1 },
  { stamps: 10, goal: 10, filledSlots: 10, rewardsReady: 1, remainder: 0, missing: 0 },
  { stamps: 23, goal: 10, filledSlots: 10, rewardsReady: 2, remainder: 3, missing: 0 },
  { stamps: 7, goal: 6, filledSlots: 6, rewardsReady: 1, remainder: 1, missing: 0 },
])('$stamps stamps toward a goal of $goal', ({ stamps, goal, ...progress }) => {
  expect(progressOf(stamps, goal)).toEqual(progress);
});

test("the server's count of rewards stands, whatever the goal", () => {
  expect(progressOf(10, 10, 0).rewardsReady).toBe(0);
  expect(progressOf(6, 10, 1).rewardsReady).toBe(1);
});

test('a grid has full rows where its goal allows', () => {
  expect([3, 6, 8, 10, 11, 12, 29, 30].map(columnsFor)).toEqual([3, 6, 4, 5, 5, 6, 6, 6]);
});

test('dots wrap into even lines', () => {
  expect([3, 10, 11, 12, 20, 21, 30].map(dotsPerLine)).toEqual([3, 10, 6, 6, 10, 7, 10]);
});
