import type { Problem } from '../api/types';

/** Something that the server has, as far as the app knows it. */
export type Remote<Value> =
  | { status: 'loading'; value?: undefined }
  | { status: 'failed'; value?: undefined; problem: Problem }
  | { status: 'ready'; value: Value };

export const LOADING = { status: 'loading' } as const;

export function ready<Value>(value: Value): Remote<Value> {
  return { status: 'ready', value };
}

/** Whether the server said that there is no such thing, rather than failing to say. */
export function isMissing(remote: Remote<unknown>): boolean {
  return remote.status === 'failed' && [404, 422].includes(remote.problem.status);
}
