import { useCallback, useEffect, useRef } from 'react';

/** A way to ask, after waiting for something, whether the component is still there. */
export function useIsOnScreen(): () => boolean {
  const isMounted = useRef(false);
  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
    };
  }, []);
  return useCallback(() => isMounted.current, []);
}
