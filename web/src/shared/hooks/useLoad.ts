import { useCallback, useLayoutEffect } from 'react';

type Reload = () => Promise<unknown>;

/**
 * Calls a store's loader when the component appears or the subject changes, and returns a way to
 * call it again. It runs before the paint, so that the previous subject never shows.
 */
export function useLoad(load: () => Promise<unknown>): Reload;
export function useLoad<Subject>(
  load: (subject: Subject) => Promise<unknown>,
  subject: Subject,
): Reload;
export function useLoad(load: (subject: unknown) => Promise<unknown>, subject?: unknown): Reload {
  const reload = useCallback(() => load(subject), [load, subject]);
  useLayoutEffect(() => {
    reload();
  }, [reload]);
  return reload;
}
