import { API_ROOT } from '@/shared/api/client';
import type { Card } from '@/shared/api/types';
import type { CardAddress } from './cardAddress';

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 30_000;

interface CardWatcher {
  onCard: (card: Card) => void;
  /** The card is gone, or the stream was refused: an ordinary request will tell which. */
  onDoubt: () => void;
}

/** Follows a card while the page is in view, reconnecting for ever. Returns a way to stop. */
export function watchCard(
  { slug, customerId }: CardAddress,
  { onCard, onDoubt }: CardWatcher,
): () => void {
  const url = `${API_ROOT}/public/${encodeURIComponent(slug)}/cards/${encodeURIComponent(customerId)}/stream`;
  let stream: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let retryMs = FIRST_RETRY_MS;

  function disconnect(): void {
    clearTimeout(retry);
    stream?.close();
  }

  function connect(): void {
    disconnect();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.onmessage = ({ data }) => {
      retryMs = FIRST_RETRY_MS;
      onCard(JSON.parse(data));
    };
    stream.addEventListener('gone', () => {
      disconnect();
      onDoubt();
    });
    // An EventSource gives up after a refusal, so every retry is made here.
    stream.onerror = () => {
      if (stream?.readyState === EventSource.CLOSED) onDoubt();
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
