import type { Answer } from './types';

/** Something that can be edited, with the `ETag` that names this state of it. */
export type Versioned<Value> = Value & { etag?: string };

export async function versioned<Value>(
  request: Promise<Answer<Value>>,
): Promise<Answer<Versioned<Value>>> {
  const answer = await request;
  if (answer.error) return answer;
  return {
    ...answer,
    data: { ...answer.data, etag: answer.response?.headers.get('ETag') ?? undefined },
  };
}

/** The headers that make the server refuse a write if what it edits has changed since. */
export function ifUnchanged({ etag }: { etag?: string }): Record<string, string> {
  return etag ? { 'If-Match': etag } : {};
}
