import { Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useFragment } from '@/shared/hooks/useFragment';
import { useLoad } from '@/shared/hooks/useLoad';
import { useOnReturn } from '@/shared/hooks/useOnReturn';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Loaded } from '@/shared/ui/Loaded';
import { CardDisplay } from './CardDisplay';
import { Identification } from './Identification';
import { isMissing, usePublicCardStore } from './publicCardStore';
import { VisitorFrame } from './VisitorFrame';

export default function CardPage(): ReactNode {
  const { slug } = useParams();
  return (
    <VisitorFrame>
      {slug ? (
        <BusinessCard slug={slug} />
      ) : (
        <NoBusiness title="No se ha especificado un negocio." />
      )}
    </VisitorFrame>
  );
}

function BusinessCard({ slug }: { slug: string }): ReactNode {
  const { business, keptId, loadBusiness } = usePublicCardStore();
  const customerId = useFragment('c') || keptId;
  const reload = useLoad(loadBusiness, slug);
  useOnReturn(reload);

  if (isMissing(business)) return <NoBusiness title="No se pudo encontrar el negocio." />;
  return (
    <Loaded
      remote={business}
      errorMessage="Ocurrió un error al cargar la información del negocio."
      onRetry={reload}
      isPage
    >
      {(found) =>
        customerId ? (
          <CardDisplay business={found} customerId={customerId} />
        ) : (
          <Identification business={found} />
        )
      }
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
