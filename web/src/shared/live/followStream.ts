import { API_ROOT } from '../api/client';

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 30_000;

interface Follower {
  /** What to do with the data of each kind of event. An unnamed event is a `message`. */
  on: Record<string, (data: string) => unknown>;
  /** The server refused the stream: an ordinary request will tell why. */
  onRefused: () => unknown;
  /** For a stream that promises events: how long a silence means that it has died unnoticed. */
  longestSilenceMs?: number;
}

/** Follows server-sent events while the page is in view, reconnecting for ever. Returns a way to stop. */
export function followStream(
  path: string,
  { on, onRefused, longestSilenceMs }: Follower,
): () => void {
  let stream: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;

  function disconnect(): void {
    clearTimeout(retry);
    stream?.close();
  }

  function watchForSilence(): void {
    clearTimeout(retry);
    if (longestSilenceMs) retry = setTimeout(connect, longestSilenceMs);
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    stream = new EventSource(API_ROOT + path);
    watchForSilence();
    for (const [name, handle] of Object.entries(on)) {
      stream.addEventListener(name, ({ data }) => {
        retryMs = FIRST_RETRY_MS;
        watchForSilence();
        handle(data);
      });
    }
    // An EventSource gives up after a refusal, so every retry is made here.
    stream.onerror = () => {
      if (stream?.readyState === EventSource.CLOSED) onRefused();
      disconnect();
      // The spread keeps a café's phones from all coming back in the same instant.
      retry = setTimeout(connect, retryMs * (1 + Math.random() / 2));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
  }

  connect();
  document.addEventListener('visibilitychange', connect);
  window.addEventListener('online', connect);
  return () => {
    disconnect();
    document.removeEventListener('visibilitychange', connect);
    window.removeEventListener('online', connect);
  };
}
