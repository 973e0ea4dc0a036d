import { Plug, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { isServerReady } from '@/shared/api/connectionStore';
import styles from './Banners.module.css';

const HEALTH_CHECK_EVERY_MS = 10_000;

export default function PreviewBanner(): ReactNode {
  const [isConnected, setIsConnected] = useState(true);
  useEffect(() => {
    const check = (): Promise<void> => isServerReady().then(setIsConnected);
    const timer = setInterval(check, HEALTH_CHECK_EVERY_MS);
    check();
    return () => clearInterval(timer);
  }, []);

  const Icon = isConnected ? Plug : Unplug;
  return (
    <p className={isConnected ? styles.preview : styles.disconnected} role="status" lang="en">
      <Icon size={16} />
      {isConnected ? 'Preview backend running in this workspace.' : 'Preview backend disconnected.'}
    </p>
  );
}
