import type { Jobs, Overview, TroubledJob } from '@/shared/api/types';

/** Of each sort of trouble, the page shows this many. `lealtad jobs` lists more. */
export const EXAMPLES_MAX = 3;

/** A few that differ, in the server's order. One kind's flood does not crowd out another kind. */
export function examplesOf(jobs: TroubledJob[]): TroubledJob[] {
  const firstOfEachKind = firstOfEach(jobs, ({ kind }) => kind);
  const firstOfEachError = firstOfEach(jobs, ({ kind, lastError }) => `${kind} ${lastError}`);
  const chosen = [...new Set([...firstOfEachKind, ...firstOfEachError])].slice(0, EXAMPLES_MAX);
  return jobs.filter((job) => chosen.includes(job));
}

export function failedJobs({ troubled }: Jobs): TroubledJob[] {
  return troubled.filter(({ failedAt }) => failedAt);
}

export function lateJobs({ troubled }: Jobs): TroubledJob[] {
  return troubled.filter(({ failedAt }) => !failedAt);
}

/**
 * The mail that is failing and still being tried, unless the notices about jobs already tell of it.
 * The server's counts of mail include what was given up, which those notices have.
 */
export function mailBeingRetried({
  mail,
  jobs,
}: Pick<Overview, 'mail' | 'jobs'>): { waiting: number; lastError: string | null } | undefined {
  const failed = failedJobs(jobs);
  // Those that the list has no room for may all be mail.
  const givenUp = failed.filter(isMail).length + Math.max(jobs.failed - failed.length, 0);
  const isToldAsLate = lateJobs(jobs).some((job) => isMail(job) && job.lastError);
  if (mail.failing <= givenUp || isToldAsLate) return undefined;
  const isErrorTold = examplesOf(failed).some(({ lastError }) => lastError === mail.lastError);
  return { waiting: mail.waiting - givenUp, lastError: isErrorTold ? null : mail.lastError };
}

function firstOfEach(jobs: TroubledJob[], groupOf: (job: TroubledJob) => string): TroubledJob[] {
  return jobs.filter((job) => jobs.find((other) => groupOf(other) === groupOf(job)) === job);
}

function isMail({ kind }: TroubledJob): boolean {
  return kind === 'send_mail';
}
