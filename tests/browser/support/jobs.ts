import type { Server } from './server';

const PLATFORM_ID = '00000000-0000-0000-0000-000000000000';

interface TroubledJobs {
  state: 'late' | 'failed';
  kind: string;
  attempts: number;
  lastError?: string;
  count?: number;
}

/** Adds jobs that no server will take. They were due on 5 March 2024, and any failed an hour ago. */
export async function addJobs(
  server: Server,
  { state, kind, attempts, lastError = '', count = 1 }: TroubledJobs,
): Promise<void> {
  const failedAt = state === 'failed' ? "now() - interval '1 hour'" : 'null';
  await server.sql(`
    insert into jobs (business_id, kind, payload, recipient_id, due_at, run_at, attempts, last_error, failed_at)
    select '${PLATFORM_ID}', '${kind}', '{}', gen_random_uuid(), '2024-03-05 03:00Z',
           now() + interval '1 day', ${attempts}, nullif('${lastError}', ''), ${failedAt}
    from generate_series(1, ${count})`);
}

/** Its name is none that the server runs, so nothing resumes it. */
export async function addPausedReactor(server: Server, businessId = PLATFORM_ID): Promise<void> {
  await server.sql(`
    insert into reactor_checkpoints (business_id, reactor, position, paused_reason)
    values ('${businessId}', 'thank_customers', 1, 'unknown event type FromNowhere')`);
}

/** Every notice about jobs at once, with more than fits and an error with nowhere to break a line. */
export async function addEveryTrouble(server: Server, businessId: string): Promise<void> {
  await addJobs(server, {
    state: 'failed',
    kind: 'send_mail',
    attempts: 12,
    lastError: '550 mailbox unavailable',
    count: 40,
  });
  await addJobs(server, {
    state: 'failed',
    kind: 'call_webhook',
    attempts: 1,
    lastError: 'W'.repeat(600),
  });
  await addJobs(server, { state: 'late', kind: 'purge_business', attempts: 0 });
  await addPausedReactor(server);
  await addPausedReactor(server, businessId);
}
