import { useLocation } from 'react-router';

/** A parameter after the address's #, where secrets travel because no server or log sees them. */
export function useFragment(name: string): string {
  return new URLSearchParams(useLocation().hash.slice(1)).get(name) ?? '';
}
