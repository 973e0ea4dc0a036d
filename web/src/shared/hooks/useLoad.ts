import { useEffect, useLayoutEffect } from 'react';
import { onRefresh } from '../live/refresh';
import type { Loader } from '../store/loader';

type Reload = () => Promise<unknown>;

/**
 * Shows a loader's subject, and keeps it up to date, for as long as the component is on screen.
 * Returns a way to read it again.
 */
export function useLoad(loader: Loader<void>): Reload;
export function useLoad<Subject>(loader: Loader<Subject>, subject: Subject): Reload;
export function useLoad<Subject>(loader: Loader<Subject | undefined>, subject?: Subject): Reload {
  useEffect(() => onRefresh(loader.refresh), [loader]);
  return useSnapshot(loader, subject);
}

/** Like `useLoad`, for what must not be read again unasked. */
export function useSnapshot<Subject>(loader: Loader<Subject>, subject: Subject): Reload {
  // Opening before the paint means that the previous subject never shows.
  useLayoutEffect(() => {
    loader.open(subject);
  }, [loader, subject]);
  useLayoutEffect(() => loader.close, [loader]);
  return loader.refresh;
}
