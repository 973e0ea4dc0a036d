import { Share } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { type CardAddress, cardPath } from '@/shared/kept-card/cardAddress';
import { Button } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './CardDisplay.module.css';
import { manifestPath } from './HomeScreenHead';

interface IosStepsProps extends CardAddress {
  cardKey: string | undefined;
  onDone: () => void;
}

/**
 * An iOS app starts with nothing but the address that it was added from, so the key is in the
 * address for as long as these steps are on screen. WebKit reads one manifest for each document and
 * keeps the address of that moment: it is linked after the key is in, and leaving loads a new document.
 */
export function IosSteps({ slug, customerId, cardKey, onDone }: IosStepsProps): ReactNode {
  useEffect(() => {
    const plain = cardPath({ slug, customerId });
    const whole = cardKey ? `${plain}&k=${cardKey}` : plain;
    // Past the router, which would take the key out again.
    history.replaceState(history.state, '', whole);
    const link = document.createElement('link');
    link.rel = 'manifest';
    link.href = manifestPath(slug);
    document.head.append(link);
    return () => {
      link.remove();
      if (location.href.endsWith(whole)) history.replaceState(history.state, '', plain);
      // In development React runs each effect twice.
      if (!import.meta.env.DEV) setTimeout(() => location.reload());
    };
  }, [slug, customerId, cardKey]);

  return (
    <Panel title="Agrégala a tu inicio">
      <ol className={styles.steps}>
        <li>
          Toca <strong>Compartir</strong> <Share size={18} /> en tu navegador. Puede estar en el
          menú de tres puntos.
        </li>
        <li>
          Elige <strong>Agregar a inicio</strong>.
        </li>
        <li>Abre tu tarjeta desde el ícono nuevo.</li>
      </ol>
      <Note>
        {cardKey
          ? 'Mientras veas estos pasos, esta página lleva tu enlace personal: no se la mandes a nadie.'
          : 'Si quieres avisos, pide antes tu enlace personal en caja.'}
      </Note>
      <Button variant="secondary" onClick={onDone} autoFocus>
        Listo
      </Button>
    </Panel>
  );
}
