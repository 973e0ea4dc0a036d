import { useEffect } from 'react';
import { useConnectionStore } from '@/shared/api/connectionStore';
import { sendQueue } from './sender';

const RETRY_EVERY_MS = 5_000;

/** Sends the stamps that wait on this device, from whichever page the account has open. */
export function useStampSender(): void {
  const isOffline = useConnectionStore((state) => state.isOffline);

  useEffect(() => {
    // While the server is away the connection's own probe is the one that keeps asking.
    if (isOffline) return undefined;
    const timer = setInterval(sendQueue, RETRY_EVERY_MS);
    window.addEventListener('online', sendQueue);
    sendQueue();
    return () => {
      clearInterval(timer);
      window.removeEventListener('online', sendQueue);
    };
  }, [isOffline]);
}
