import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PublicBusiness } from '@/shared/api/types';
import { IS_IOS_APP } from '@/shared/device/platform';
import { tabKeyOf } from '@/shared/kept-card/cardKey';
import { useKeptFact } from '@/shared/kept-card/changes';
import type { ShownCard } from '@/shared/kept-card/keeping';
import { hasGifts, inForce } from '@/shared/programme/rules';
import { usePublicLink } from '@/shared/site/siteStore';
import { ActionButton } from '@/shared/ui/controls/Button';
import { QrCode } from '@/shared/ui/sharing/QrCode';
import styles from './CardDisplay.module.css';
import { usePublicCardStore } from './publicCardStore';

export function CardCode({ business, card }: ShownCard): ReactNode {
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

export function HowToGetKey({ slug }: { slug: string }): ReactNode {
  const wasRefused = useKeptFact(() => tabKeyOf(slug) !== undefined);
  return (
    <p className={styles.aside} role={wasRefused ? 'status' : undefined}>
      {wasRefused
        ? 'Tu enlace personal ya no funciona, pero tus sellos siguen aquí. Pide el nuevo en caja.'
        : 'Para ver tus movimientos y recibir avisos, pide tu enlace personal en caja.'}
      {/* iOS opens every link in the browser, whose storage this app cannot read. */}
      {IS_IOS_APP && ' Ábrelo y vuelve a agregar la tarjeta a tu inicio.'}
    </p>
  );
}

export function SmallPrint({
  business,
  card,
  customerId,
}: ShownCard & { customerId: string }): ReactNode {
  const { slug } = business;
  const withdrawConsent = usePublicCardStore((state) => state.withdrawConsent);
  return (
    <div className={styles.smallPrint}>
      {card.acceptsPromotions && (
        <ActionButton variant="quiet" action={() => withdrawConsent({ slug, customerId })}>
          Ya no quiero promociones
        </ActionButton>
      )}
      {!IS_IOS_APP && <Link to="/mis-tarjetas">Mis tarjetas</Link>}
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
