import { CloudOff } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { awaitServer, useConnectionStore } from '@/shared/api/connectionStore';
import { useDoubtStore } from '@/shared/writes/intent';
import styles from './Banners.module.css';

export function OfflineBanner(): ReactNode {
  const isOffline = useConnectionStore((state) => state.isOffline);
  useEffect(() => {
    window.addEventListener('offline', awaitServer);
    return () => window.removeEventListener('offline', awaitServer);
  }, []);

  if (!isOffline) return null;
  return (
    <p className={styles.offline} role="alert">
      <CloudOff size={16} />
      Sin conexión con el servidor. Reintentando...
    </p>
  );
}

/** The writes whose answers were lost, while the app finds out what became of them. */
export function DoubtBanner(): ReactNode {
  const { doubts } = useDoubtStore();
  return (
    <div className={styles.doubts}>
      {doubts.map(({ key, what, abandon }) => (
        <p key={key} className={styles.update} role="status">
          Comprobando si se completó {what}...
          <button type="button" onClick={abandon}>
            Dejar de esperar
          </button>
        </p>
      ))}
    </div>
  );
}

export function DemoBanner(): ReactNode {
  return <p className={styles.preview}>Demostración: el negocio y sus clientes son ficticios.</p>;
}
