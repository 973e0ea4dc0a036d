import { type ComponentType, lazy, type ReactNode, Suspense, useEffect } from 'react';
import { useRoutes } from 'react-router';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { useSiteStore } from '@/shared/site/siteStore';
import { Toaster } from '@/shared/toasts/Toaster';
import { DemoBanner, DoubtBanner, OfflineBanner } from './Banners';
import styles from './Banners.module.css';
import { LoadBoundary } from './LoadBoundary';
import { ROUTES } from './routes';
import { UpdateBanner } from './UpdateBanner';

// Only a preview pays for its download, and the app goes on without it if that fails.
const PreviewBanner = lazy<ComponentType>(() =>
  import('./PreviewBanner').catch(() => ({ default: () => null })),
);

export function App(): ReactNode {
  const { site, load } = useSiteStore();
  const screen = useRoutes(ROUTES);
  useEffect(() => {
    load();
  }, [load]);

  return (
    <>
      <Suspense>{site?.preview && <PreviewBanner />}</Suspense>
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
