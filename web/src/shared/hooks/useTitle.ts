import { useEffect } from 'react';

/** Names the browser's tab, once there is a name to give it. */
export function useTitle(title: string | undefined, { hidesLealtad = false } = {}): void {
  useEffect(() => {
    if (title) document.title = hidesLealtad ? title : `${title} · Lealtad`;
  }, [title, hidesLealtad]);
}
