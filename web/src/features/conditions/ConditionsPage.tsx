import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useLoad } from '@/shared/hooks/useLoad';
import { useOnReturn } from '@/shared/hooks/useOnReturn';
import { useTitle } from '@/shared/hooks/useTitle';
import { isMissing } from '@/shared/store/remote';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { BackLink } from '@/shared/ui/layout/PageHeader';
import { Conditions } from './Conditions';
import styles from './ConditionsPage.module.css';
import { useConditionsStore } from './conditionsStore';

export default function ConditionsPage(): ReactNode {
  const { slug = '' } = useParams();
  const { business, loader } = useConditionsStore();
  const reload = useLoad(loader, slug);
  useOnReturn(reload);
  useTitle(business.value && 'Condiciones', business.value?.cardSettings);
  const errorMessage = isMissing(business)
    ? 'No se pudo encontrar el negocio.'
    : 'No se pudieron cargar las condiciones.';
  return (
    <main className={styles.page} tabIndex={-1}>
      <BackLink to={`/view/${slug}`}>Ir a la tarjeta</BackLink>
      <Loaded remote={business} errorMessage={errorMessage} onRetry={reload} isPage>
        {(found) => <Conditions business={found} />}
      </Loaded>
    </main>
  );
}
