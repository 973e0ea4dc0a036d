import { expect, test } from 'vitest';
import type { TroubledJob } from '@/shared/api/types';
import { examplesOf, mailBeingRetried } from './troubledJobs';

const AT = '2026-03-05T12:00:00Z';
const LATE: TroubledJob = {
  id: '',
  kind: 'send_mail',
  businessId: null,
  attempts: 1,
  dueAt: AT,
  failedAt: null,
  lastError: '421',
};
const FAILED: TroubledJob = { ...LATE, failedAt: AT, lastError: '550' };

test('a kind at the end of a long list is among the examples', () => {
  const jobs = ['a', 'a', 'a', 'a', 'b'].map((kind, index) => ({
    ...LATE,
    kind,
    lastError: `${index}`,
  }));
  expect(examplesOf(jobs).map(({ lastError }) => lastError)).toEqual(['0', '1', '4']);
});

test('jobs that fail alike are one example', () => {
  expect(examplesOf([FAILED, { ...FAILED, id: 'another' }])).toEqual([FAILED]);
});

test.each([
  { when: 'nothing fails', failing: 0, failed: 0, troubled: [], told: undefined },
  {
    when: 'it has just failed',
    failing: 1,
    failed: 0,
    troubled: [],
    told: { waiting: 1, lastError: '550' },
  },
  { when: 'it is late too', failing: 1, failed: 0, troubled: [LATE], told: undefined },
  { when: 'it was given up', failing: 1, failed: 1, troubled: [FAILED], told: undefined },
  {
    when: 'more was given up than is listed',
    failing: 150,
    failed: 150,
    troubled: [FAILED],
    told: undefined,
  },
  {
    when: 'one was given up and two are tried',
    failing: 3,
    failed: 1,
    troubled: [FAILED],
    told: { waiting: 2, lastError: null },
  },
  {
    when: 'other work is late',
    failing: 1,
    failed: 0,
    troubled: [{ ...LATE, kind: 'purge_business' }],
    told: { waiting: 1, lastError: '550' },
  },
])('the notice about mail when $when', ({ failing, failed, troubled, told }) => {
  expect(
    mailBeingRetried({
      mail: { transport: 'smtp', waiting: failing, failing, lastError: '550' },
      jobs: { waiting: 0, late: 0, failed, troubled, pausedReactors: [] },
    }),
  ).toEqual(told);
});
