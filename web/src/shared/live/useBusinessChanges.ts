import { useEffect } from 'react';
import { confirmSession } from '../session/sessionStore';
import { oneAtATime } from '../store/oneAtATime';
import { followStream } from './followStream';
import { refreshScreen } from './refresh';

/** A busy business changes many times a second, so a screen rests longer than it takes to read. */
const REST_PER_WORK = 4;
const LONGEST_REST_MS = 5_000;

/** The server sends something every 15 s. */
const LONGEST_SILENCE_MS = 40_000;

const refreshAndRest = oneAtATime(async () => {
  const startedAt = performance.now();
  await refreshScreen();
  const restMs = Math.min((performance.now() - startedAt) * REST_PER_WORK, LONGEST_REST_MS);
  await new Promise((resolve) => setTimeout(resolve, restMs));
});

/** Refreshes the screen whenever this business's log moves. */
export function useBusinessChanges(businessId: string | undefined): void {
  useEffect(() => {
    if (!businessId) return undefined;
    return followStream(`/businesses/${encodeURIComponent(businessId)}/changes`, {
      on: { change: refreshAndRest, gone: confirmSession, beat() {} },
      // With no stream, each attempt to get one is the occasion to read again.
      onRefused: () => confirmSession().then(refreshAndRest),
      longestSilenceMs: LONGEST_SILENCE_MS,
    });
  }, [businessId]);
}
