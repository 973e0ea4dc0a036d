import { ChevronRight, Sparkles, UserX } from 'lucide-react';
import { type ComponentType, type ReactNode, Suspense } from 'react';
import { Link, useNavigate } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { firstName } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { keyOf } from '@/shared/kept-card/cardKey';
import { useKeptFact } from '@/shared/kept-card/changes';
import type { OwnCardProps } from '@/shared/kept-card/keeping';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { isMissing } from '@/shared/store/remote';
import { Button } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import styles from './CardDisplay.module.css';
import { CardCode, HowToGetKey, SmallPrint } from './CardExtras';
import { CardNews } from './CardNews';
import { HomeScreenOffer } from './HomeScreenOffer';
import { KeepCard } from './KeptCardControls';
import { usePublicCardStore } from './publicCardStore';
import { useLiveCard } from './useLiveCard';

export interface KeyedSlots {
  /** They draw all that needs the card's key, and may still have to be downloaded. */
  keyedParts: Record<'OwnCard' | 'LapseNews', ComponentType<OwnCardProps>>;
}

interface CardDisplayProps extends KeyedSlots {
  business: PublicBusiness;
  /** The id that it was opened by, which a merge does not change. */
  customerId: string;
}

export function CardDisplay(props: CardDisplayProps): ReactNode {
  const { business, customerId } = props;
  const card = usePublicCardStore((state) => state.card);
  const reload = useLiveCard({ slug: business.slug, customerId });
  const navigate = useNavigate();

  function startOver(): void {
    usePublicCardStore.setState({ typedPhone: undefined });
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
          {(found) => <HeldCard {...props} card={found} />}
        </Loaded>
      )}
      <Button variant="secondary" onClick={startOver}>
        Consultar otro número
      </Button>
    </>
  );
}

function HeldCard({
  business,
  card,
  customerId,
  keyedParts: { OwnCard, LapseNews },
}: CardDisplayProps & { card: Card }): ReactNode {
  const { slug, cardSettings, survey, program } = business;
  const typedPhone = usePublicCardStore((state) => state.typedPhone);
  const key = useKeptFact(() => keyOf(slug, customerId, card.customerId));
  const phone =
    typedPhone?.customerId === card.customerId ? formatPhone(typedPhone.digits) : undefined;
  return (
    <>
      <PageHeader
        title={`¡Hola, ${firstName(card.name)}!`}
        description={card.rewardsReady > 0 ? 'Pide tu recompensa en el mostrador.' : undefined}
      />
      <div aria-live="polite">
        <CardNews card={card} />
        {key && card.stamps === 0 && (
          <Suspense>
            <LapseNews business={business} card={card} cardKey={key} />
          </Suspense>
        )}
        <StampCard
          design={cardSettings}
          stamps={card.stamps}
          rewardsReady={card.rewardsReady}
          milestones={program.milestones}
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
      <KeepCard business={business} card={card} hasKey={Boolean(key)} />
      <HomeScreenOffer business={business} card={card} cardKey={key} />
      {key ? (
        <Suspense fallback={<Spinner />}>
          <OwnCard key={key} business={business} card={card} cardKey={key} />
        </Suspense>
      ) : (
        <HowToGetKey slug={slug} />
      )}
      <SmallPrint business={business} card={card} customerId={customerId} />
    </>
  );
}
