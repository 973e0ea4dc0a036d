import { useEffect } from 'react';

/** Names the browser's tab, once there is a name to give it. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (title) document.title = `${title} · Lealtad`;
  }, [title]);
}
