import { BookmarkCheck, BookmarkPlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { CAN_OPEN_OFFLINE, keepAppOnDevice } from '@/shared/device/offlineApp';
import { firstName } from '@/shared/format/text';
import { cardPath } from '@/shared/kept-card/cardAddress';
import { forgetCard, keepOnDevice, type ShownCard } from '@/shared/kept-card/keeping';
import { useKeptCard } from '@/shared/kept-card/keptCard';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './CardDisplay.module.css';

const INSTALL_AGAIN_AFTER_MS = 10_000;

/** Under a card: the offer to keep it, or the word that it is kept. */
export function KeepCard({ business, card, hasKey }: ShownCard & { hasKey: boolean }): ReactNode {
  const kept = useKeptCard(business.slug);

  if (kept?.customerId === card.customerId) {
    return (
      <>
        <OfflinePromise />
        <ForgetButton slug={business.slug} />
      </>
    );
  }
  return (
    <>
      <Button
        variant="secondary"
        icon={BookmarkPlus}
        onClick={() => keepOnDevice({ business, card })}
      >
        {kept ? `Guardar en lugar de la de ${firstName(kept.name)}` : 'Guardar en este celular'}
      </Button>
      {hasKey && (
        <p className={styles.aside}>
          Si no la guardas, la próxima vez necesitarás tu enlace personal para ver tus movimientos.
        </p>
      )}
    </>
  );
}

/** Before anyone has said who they are: whose card this phone keeps, without showing it. */
export function KeptCardOffer({ slug }: { slug: string }): ReactNode {
  const kept = useKeptCard(slug);
  if (!kept) return null;
  return (
    <Panel>
      <p>
        Este celular guarda la tarjeta de <strong>{kept.name}</strong>
      </p>
      <ButtonLink to={cardPath({ slug, customerId: kept.customerId })} size="large" replace>
        Soy {firstName(kept.name)}, ver mis sellos
      </ButtonLink>
      <ForgetButton slug={slug} />
    </Panel>
  );
}

function ForgetButton({ slug }: { slug: string }): ReactNode {
  return (
    <Button variant="quiet" onClick={() => forgetCard(slug)}>
      Quitarla de este celular
    </Button>
  );
}

function OfflinePromise(): ReactNode {
  const [isInstalled, setIsInstalled] = useState(false);

  useEffect(() => {
    if (!CAN_OPEN_OFFLINE || isInstalled) return undefined;
    // A worker becomes active only once it has all of the app's files.
    navigator.serviceWorker.ready.then(() => setIsInstalled(true));
    keepAppOnDevice();
    const timer = setInterval(keepAppOnDevice, INSTALL_AGAIN_AFTER_MS);
    return () => clearInterval(timer);
  }, [isInstalled]);

  const progress = isInstalled
    ? 'Abre aun sin internet.'
    : 'Preparándola para abrir sin internet...';
  return (
    <p className={styles.kept} role="status">
      <BookmarkCheck size={18} />
      Guardada en este celular.{' '}
      {CAN_OPEN_OFFLINE ? progress : 'Para abrir sin internet, el sitio necesita HTTPS.'}
    </p>
  );
}
