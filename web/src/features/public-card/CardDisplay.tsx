import { ChevronRight, Sparkles, UserX } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { firstName } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Button } from '@/shared/ui/Button';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Loaded } from '@/shared/ui/Loaded';
import { PageHeader } from '@/shared/ui/PageHeader';
import styles from './CardDisplay.module.css';
import { CardCode, KeepCard, PrivacyChoices } from './CardExtras';
import { isMissing, usePublicCardStore } from './publicCardStore';
import { useCardLoad } from './useCardLoad';

export function CardDisplay({
  business,
  customerId,
}: {
  business: PublicBusiness;
  customerId: string;
}): ReactNode {
  const { card, forgetCard } = usePublicCardStore();
  const reload = useCardLoad(business.slug, customerId);
  const navigate = useNavigate();

  function startOver(): void {
    forgetCard(business.slug);
    navigate(`/view/${business.slug}`, { replace: true });
  }

  return (
    <>
      {isMissing(card) ? (
        <EmptyState
          icon={UserX}
          title="Cliente no encontrado."
          description="Esta tarjeta ya no existe. Búscala con tu teléfono o regístrate de nuevo."
          isPage
        />
      ) : (
        <Loaded remote={card} errorMessage="No se pudo cargar tu tarjeta." onRetry={reload} isPage>
          {(found) => <HeldCard business={business} card={found} />}
        </Loaded>
      )}
      <Button variant="secondary" onClick={startOver}>
        Consultar otro número
      </Button>
    </>
  );
}

function HeldCard({ business, card }: { business: PublicBusiness; card: Card }): ReactNode {
  const { slug, cardSettings, survey } = business;
  const typedPhone = usePublicCardStore((state) => state.typedPhone);
  const phone =
    typedPhone?.customerId === card.customerId ? formatPhone(typedPhone.digits) : undefined;
  const watch = usePublicCardStore((state) => state.watch);
  const { customerId } = card;
  useEffect(() => watch({ slug, customerId }), [watch, slug, customerId]);
  const isFull = card.stamps >= cardSettings.stampsPerReward;
  return (
    <>
      <PageHeader
        title={`¡Hola, ${firstName(card.name)}!`}
        description={isFull ? 'Pide tu recompensa en el mostrador.' : undefined}
      />
      <div aria-live="polite">
        <StampCard
          design={cardSettings}
          stamps={card.stamps}
          holderName={card.name}
          holderPhone={phone}
        />
      </div>
      <CardCode business={business} card={card} />
      {survey && !card.hasVoted && (
        <Link className={styles.banner} to={`/vote/${slug}?customerId=${card.customerId}`} replace>
          <Sparkles size={22} />
          <span>{survey.bannerMessage}</span>
          <ChevronRight size={20} />
        </Link>
      )}
      <KeepCard card={card} />
      <PrivacyChoices business={business} card={card} />
    </>
  );
}
