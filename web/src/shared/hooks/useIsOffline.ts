import { useSyncExternalStore } from 'react';
import { useConnectionStore } from '../api/connectionStore';

const NETWORK_EVENTS = ['online', 'offline'];

/** True at once when the device has no network, and after a while when only the server is silent. */
export function useIsOffline(): boolean {
  const hasNetwork = useSyncExternalStore(followNetwork, () => navigator.onLine);
  return useConnectionStore((state) => state.isOffline) || !hasNetwork;
}

function followNetwork(onChange: () => void): () => void {
  for (const name of NETWORK_EVENTS) addEventListener(name, onChange);
  return () => {
    for (const name of NETWORK_EVENTS) removeEventListener(name, onChange);
  };
}
