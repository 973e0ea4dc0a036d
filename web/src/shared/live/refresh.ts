import { useConnectionStore } from '../api/connectionStore';

const followers = new Set<() => unknown>();

/** Calls back whenever what is on screen may be out of date. Returns a way to stop. */
export function onRefresh(refresh: () => unknown): () => void {
  followers.add(refresh);
  return () => followers.delete(refresh);
}

/** Reads again all that is on screen. Resolves once the answers are in the stores. */
export async function refreshScreen(): Promise<void> {
  await Promise.all([...followers].map((refresh) => refresh()));
}

/** Refreshes the screen whenever the person, or the connection, comes back to it. */
export function refreshOnReturn(): void {
  const refreshIfSeen = (): unknown => document.hidden || refreshScreen();
  document.addEventListener('visibilitychange', refreshIfSeen);
  window.addEventListener('online', refreshIfSeen);
  useConnectionStore.subscribe((now, before) => {
    if (before.isOffline && !now.isOffline) refreshIfSeen();
  });
}
