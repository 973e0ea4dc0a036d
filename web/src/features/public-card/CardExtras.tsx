import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { usePublicLink } from '@/shared/site/siteStore';
import { ActionButton } from '@/shared/ui/Button';
import { QrCode } from '@/shared/ui/QrCode';
import styles from './CardDisplay.module.css';
import type { CardAddress } from './cardAddress';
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

export function PrivacyChoices({ address, card }: { address: CardAddress; card: Card }): ReactNode {
  const withdrawConsent = usePublicCardStore((state) => state.withdrawConsent);
  return (
    <div className={styles.privacy}>
      {card.acceptsPromotions && (
        <ActionButton variant="quiet" action={() => withdrawConsent(address)}>
          Ya no quiero promociones
        </ActionButton>
      )}
      <Link to={`/privacidad/${address.slug}`} target="_blank">
        Aviso de privacidad
      </Link>
    </div>
  );
}
