import { useEffect } from 'react';

/** Calls back whenever the person comes back to this tab or unlocks their phone. */
export function useOnReturn(callback: () => unknown): void {
  useEffect(() => {
    const onChange = (): void => {
      if (!document.hidden) callback();
    };
    document.addEventListener('visibilitychange', onChange);
    return () => document.removeEventListener('visibilitychange', onChange);
  }, [callback]);
}
