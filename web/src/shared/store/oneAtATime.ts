/**
 * Calls that come while the job runs share one more run after it, so each caller waits for a run
 * that began after its call, and no burst of calls can starve or swamp the job.
 */
export function oneAtATime(job: () => Promise<unknown>): () => Promise<unknown> {
  let running: Promise<unknown> | undefined;
  let waiting: Promise<unknown> | undefined;

  function run(): Promise<unknown> {
    waiting = undefined;
    running = job().finally(() => {
      running = undefined;
    });
    return running;
  }

  return () => {
    if (!running && !waiting) return run();
    waiting ??= running?.then(run, run);
    return waiting ?? run();
  };
}
