import { type ReactNode, useEffect, useState } from 'react';
import { useOnReturn } from '@/shared/hooks/useOnReturn';
import styles from './Banners.module.css';

const CHECK_EVERY_MS = 60 * 60_000;

/** A till stays open for days, so it looks for new releases itself and offers them. */
export function UpdateBanner(): ReactNode {
  const [isOutdated, setIsOutdated] = useState(false);
  useOnReturn(checkForRelease);

  useEffect(() => {
    const workers = navigator.serviceWorker;
    let hadWorker = Boolean(workers.controller);
    const onChange = (): void => {
      setIsOutdated(hadWorker);
      hadWorker = true;
    };
    const timer = setInterval(checkForRelease, CHECK_EVERY_MS);
    workers.addEventListener('controllerchange', onChange);
    return () => {
      clearInterval(timer);
      workers.removeEventListener('controllerchange', onChange);
    };
  }, []);

  if (!isOutdated) return null;
  return (
    <p className={styles.update} role="status">
      Hay una versión nueva de Lealtad.
      <button type="button" onClick={() => location.reload()}>
        Actualizar
      </button>
    </p>
  );
}

async function checkForRelease(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  // With no connection there is nothing to find; the next check will tell.
  await registration?.update().catch(() => undefined);
}
