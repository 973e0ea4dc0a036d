import type { Middleware } from 'openapi-fetch';
import { onReset } from '../store/createStore';

/** Any later, the same write is taken for a new one: the customer's next visit, say. */
const RETRY_WINDOW_MS = 5 * 60_000;

interface Write {
  key: string;
  body: string;
  sentAt: number;
}

/**
 * Gives every write that has none an Idempotency-Key. One whose outcome is unknown keeps its key, so
 * that pressing the button again cannot apply it twice.
 */
export function idempotency(): Middleware {
  const unsettled = new Map<string, Write>();
  onReset(() => unsettled.clear());

  return {
    async onRequest({ request }) {
      if (request.method === 'GET' || request.headers.has('Idempotency-Key')) return;
      const body = await request.clone().text();
      const sentAt = Date.now();
      const earlier = unsettled.get(targetOf(request));
      const isRetry = earlier?.body === body && sentAt - earlier.sentAt < RETRY_WINDOW_MS;
      const key = isRetry ? earlier.key : randomKey();
      unsettled.set(targetOf(request), { key, body, sentAt });
      request.headers.set('Idempotency-Key', key);
    },

    onResponse({ request, response }) {
      const isOutcomeKnown = response.status < 500 && response.status !== 429;
      if (isOutcomeKnown) unsettled.delete(targetOf(request));
    },
  };
}

function targetOf(request: Request): string {
  return `${request.method} ${request.url}`;
}

/** `crypto.randomUUID` does not exist on plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
