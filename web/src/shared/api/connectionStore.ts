import { create } from 'zustand';

const OFFLINE_AFTER_MS = 10_000;
const PROBE_EVERY_MS = 3_000;

export const useConnectionStore = create(() => ({ isOffline: false }));

let silence:
  | { deadline: ReturnType<typeof setTimeout>; probe: ReturnType<typeof setInterval> }
  | undefined;

/** Starts counting the server's silence, and probing it, until it answers anything. */
export function awaitServer(): void {
  silence ??= {
    deadline: setTimeout(() => useConnectionStore.setState({ isOffline: true }), OFFLINE_AFTER_MS),
    probe: setInterval(isServerReady, PROBE_EVERY_MS),
  };
}

export function serverAnswered(): void {
  clearTimeout(silence?.deadline);
  clearInterval(silence?.probe);
  silence = undefined;
  useConnectionStore.setState({ isOffline: false });
}

/** Whether the server and its database answer a health check. */
export async function isServerReady(): Promise<boolean> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), OFFLINE_AFTER_MS);
  const isReady = await fetch('/readyz', { method: 'HEAD', signal: deadline.signal }).then(
    (response) => response.ok,
    () => false,
  );
  clearTimeout(timer);
  if (isReady) serverAnswered();
  return isReady;
}
