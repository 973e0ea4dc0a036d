import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import type { Failure } from '@/shared/api/failure';
import type { PublicBusiness } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { useTitle } from '@/shared/hooks/useTitle';
import { type CardAddress, cardPath } from '@/shared/kept-card/cardAddress';
import { isMissing } from '@/shared/store/remote';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { FailureNotice } from '@/shared/ui/feedback/Notice';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { Panel } from '@/shared/ui/layout/Panel';
import { Ballot, Thanks } from './Ballot';
import { usePublicCardStore } from './publicCardStore';
import { useHolder } from './useHolder';
import { useLiveCard } from './useLiveCard';
import { useSlug } from './useSlug';
import { BrandedPanel, VisitorFrame } from './VisitorFrame';

const LOAD_ERROR = 'Ocurrió un error al cargar la encuesta.';

export default function VotePage(): ReactNode {
  const slug = useSlug();
  const customerId = useSearchParams()[0].get('customerId');
  return (
    <VisitorFrame>
      {slug && customerId ? (
        <BusinessSurvey slug={slug} customerId={customerId} />
      ) : (
        <VoteError
          message="Información inválida para cargar la encuesta."
          backTo={`/view/${slug}`}
        />
      )}
    </VisitorFrame>
  );
}

function BusinessSurvey(address: CardAddress): ReactNode {
  const { business, businessLoader } = usePublicCardStore();
  const isHolder = useHolder(address);
  useLoad(businessLoader, address.slug);
  useTitle(business.value && `Encuesta de ${business.value.name}`, business.value?.cardSettings);
  if (!isHolder || business.status === 'loading') return <Spinner />;
  if (business.status === 'ready')
    return <CustomerSurvey key={address.customerId} business={business.value} address={address} />;
  return (
    <VoteError
      message={isMissing(business) ? 'Negocio no encontrado.' : LOAD_ERROR}
      backTo={cardPath(address)}
    />
  );
}

function CustomerSurvey({
  business,
  address,
}: {
  business: PublicBusiness;
  address: CardAddress;
}): ReactNode {
  const { card, vote } = usePublicCardStore();
  const [failure, setFailure] = useState<Failure>();
  useLiveCard(address);
  const { survey, cardSettings } = business;
  const backTo = cardPath(address);

  if (!survey)
    return <VoteError message="No hay una encuesta activa para este negocio." backTo={backTo} />;
  if (isMissing(card))
    return <VoteError message="Cliente no encontrado." backTo={`/view/${address.slug}`} />;
  if (card.status === 'failed') return <VoteError message={LOAD_ERROR} backTo={backTo} />;
  if (card.status === 'loading') return <Spinner />;

  return (
    <BrandedPanel design={cardSettings}>
      {failure && <FailureNotice failure={failure} />}
      {card.value.hasVoted ? (
        <Thanks design={cardSettings} backTo={backTo} />
      ) : (
        <Ballot
          key={survey.surveyId}
          survey={survey}
          voterName={card.value.name}
          backTo={backTo}
          onVote={async (option) => setFailure(await vote(address, survey.surveyId, option))}
        />
      )}
    </BrandedPanel>
  );
}

function VoteError({ message, backTo }: { message: string; backTo: string }): ReactNode {
  return (
    <Panel>
      <h1>Encuesta</h1>
      <FailureNotice failure={{ message }} />
      <ButtonLink to={backTo} variant="secondary" replace>
        Volver a la tarjeta
      </ButtonLink>
    </Panel>
  );
}
