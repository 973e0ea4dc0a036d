import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { hasGifts, inForce } from '@/shared/programme/rules';
import { usePublicLink } from '@/shared/site/siteStore';
import { ActionButton } from '@/shared/ui/Button';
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

export function SmallPrint({
  business,
  card,
  customerId,
}: HeldProps & { customerId: string }): ReactNode {
  const { slug } = business;
  const withdrawConsent = usePublicCardStore((state) => state.withdrawConsent);
  return (
    <div className={styles.smallPrint}>
      {card.acceptsPromotions && (
        <ActionButton variant="quiet" action={() => withdrawConsent({ slug, customerId })}>
          Ya no quiero promociones
        </ActionButton>
      )}
      <TermsLink business={business} />
      <Link to={`/privacidad/${slug}`} target="_blank">
        Aviso de privacidad
      </Link>
    </div>
  );
}

/** A shop with nothing beyond its goal has no terms to read. */
function TermsLink({ business }: { business: PublicBusiness }): ReactNode {
  const program = inForce(business.program);
  const { bonuses, centavosPerStamp, expiryMonths } = program;
  if (!(hasGifts(program) || bonuses.length || centavosPerStamp || expiryMonths)) return null;
  return (
    <Link to={`/condiciones/${business.slug}`} target="_blank">
      Condiciones de la tarjeta
    </Link>
  );
}
