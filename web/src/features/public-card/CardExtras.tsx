import { BookmarkCheck, BookmarkPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { CAN_OPEN_OFFLINE } from '@/shared/device/offlineApp';
import { usePublicLink } from '@/shared/site/siteStore';
import { ActionButton, Button } from '@/shared/ui/Button';
import { QrCode } from '@/shared/ui/QrCode';
import styles from './CardDisplay.module.css';
import { usePublicCardStore } from './publicCardStore';

interface HeldProps {
  business: PublicBusiness;
  card: Card;
}

export function CardCode({ business, card }: HeldProps): ReactNode {
  const link = `${usePublicLink(business.slug)}#c=${card.customerId}`;
  return (
    <div className={styles.code}>
      <QrCode text={link} label="Código QR de tu tarjeta" />
      <p>
        <strong>Muéstralo en caja</strong> o di tu teléfono. Tu sello aparece aquí al instante.
      </p>
    </div>
  );
}

export function KeepCard({ card }: Pick<HeldProps, 'card'>): ReactNode {
  const { keptId, keep } = usePublicCardStore();
  if (keptId !== card.customerId) {
    return (
      <Button variant="secondary" icon={BookmarkPlus} onClick={keep}>
        Guardar en este celular
      </Button>
    );
  }
  return (
    <p className={styles.kept} role="status">
      <BookmarkCheck size={18} />
      {CAN_OPEN_OFFLINE
        ? 'Guardada en este celular. Abre aun sin internet.'
        : 'Guardada en este celular. Para abrir sin internet, el sitio necesita HTTPS.'}
    </p>
  );
}

export function PrivacyChoices({ business, card }: HeldProps): ReactNode {
  const withdrawConsent = usePublicCardStore((state) => state.withdrawConsent);
  const { slug } = business;
  return (
    <div className={styles.privacy}>
      {card.acceptsPromotions && (
        <ActionButton
          variant="quiet"
          action={() => withdrawConsent({ slug, customerId: card.customerId })}
        >
          Ya no quiero promociones
        </ActionButton>
      )}
      <Link to={`/privacidad/${slug}`} target="_blank">
        Aviso de privacidad
      </Link>
    </div>
  );
}
