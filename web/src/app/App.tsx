import { type ReactNode, useEffect } from 'react';
import { useRoutes } from 'react-router';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { useSiteStore } from '@/shared/site/siteStore';
import { Toaster } from '@/shared/toasts/Toaster';
import { DemoBanner, DoubtBanner, OfflineBanner, PreviewBanner } from './Banners';
import styles from './Banners.module.css';
import { LoadBoundary } from './LoadBoundary';
import { ROUTES } from './routes';
import { UpdateBanner } from './UpdateBanner';

export function App(): ReactNode {
  const { site, load } = useSiteStore();
  const screen = useRoutes(ROUTES);
  useEffect(() => {
    load();
  }, [load]);

  return (
    <>
      {site?.preview && <PreviewBanner />}
      {site?.demo && <DemoBanner />}
      <div className={styles.pinned}>
        <OfflineBanner />
        <DoubtBanner />
      </div>
      {CAN_OPEN_OFFLINE && <UpdateBanner />}
      <LoadBoundary>{screen}</LoadBoundary>
      <Toaster />
    </>
  );
}
