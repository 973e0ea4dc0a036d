import { useLocation } from 'react-router';

/** The page that sent the visitor to sign in, or else the given home. */
export function useOrigin(home: string): string {
  const from: unknown = useLocation().state?.from;
  return typeof from === 'string' ? from : home;
}
