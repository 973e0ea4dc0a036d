import type { Answer, Problem } from '../api/types';
import { onReset } from './createStore';

/** Something that the server has, as far as the app knows it. */
export type Remote<Value> =
  | { status: 'loading'; value?: undefined }
  | { status: 'failed'; value?: undefined; problem: Problem }
  | { status: 'ready'; value: Value };

export const LOADING = { status: 'loading' } as const;

export function ready<Value>(value: Value): Remote<Value> {
  return { status: 'ready', value };
}

export type Loader<Value> = (request: Promise<Answer<Value>>) => Promise<Problem | undefined>;

/**
 * Hands `keep` the answer to the latest request only, so that a slow one never overwrites a newer
 * one, nor lands after the account has signed out. Resolves to the problem, if one was kept.
 */
export function loaderOf<Value>(keep: (remote: Remote<Value>) => void): Loader<Value> {
  let latest: unknown;
  onReset(() => {
    latest = undefined;
  });

  return async (request) => {
    latest = request;
    const answer = await request;
    if (latest !== request) return undefined;
    keep(answer.error ? { status: 'failed', problem: answer.error } : ready(answer.data));
    return answer.error;
  };
}
