import { Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFragment } from '@/shared/hooks/useFragment';
import { useLoad } from '@/shared/hooks/useLoad';
import { useTitle } from '@/shared/hooks/useTitle';
import { isMissing } from '@/shared/store/remote';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { CardDisplay, type KeyedSlots } from './CardDisplay';
import { HomeScreenHead } from './HomeScreenHead';
import { Identification } from './Identification';
import { businessError, usePublicCardStore } from './publicCardStore';
import { useHolder } from './useHolder';
import { useSlug } from './useSlug';
import { VisitorFrame } from './VisitorFrame';

export function CardPage({ keyedParts }: KeyedSlots): ReactNode {
  const slug = useSlug();
  return (
    <VisitorFrame>
      {slug ? (
        <BusinessCard slug={slug} keyedParts={keyedParts} />
      ) : (
        <NoBusiness title="No se ha especificado un negocio." />
      )}
    </VisitorFrame>
  );
}

function BusinessCard({ slug, keyedParts }: { slug: string } & KeyedSlots): ReactNode {
  const { business, businessLoader } = usePublicCardStore();
  const customerId = useFragment('c');
  const isHolder = useHolder({ slug, customerId });
  const reload = useLoad(businessLoader, slug);
  useTitle(business.value && `Tu tarjeta de ${business.value.name}`, business.value?.cardSettings);

  if (!isHolder) return null;
  if (isMissing(business)) return <NoBusiness title={businessError(business)} />;
  return (
    <Loaded remote={business} errorMessage={businessError(business)} onRetry={reload} isPage>
      {(found) => (
        <>
          <HomeScreenHead business={found} customerId={customerId} />
          {customerId ? (
            <CardDisplay
              key={customerId}
              business={found}
              customerId={customerId}
              keyedParts={keyedParts}
            />
          ) : (
            <Identification business={found} />
          )}
        </>
      )}
    </Loaded>
  );
}

function NoBusiness({ title }: { title: string }): ReactNode {
  return (
    <EmptyState
      icon={Store}
      title={title}
      description="Revisa el enlace o pídelo de nuevo en el mostrador."
      isPage
    />
  );
}
