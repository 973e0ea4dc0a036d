import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLoad } from '@/shared/hooks/useLoad';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Narrow } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { HoldCard } from './HoldCard';
import styles from './Holds.module.css';
import { useHoldsStore } from './holdsStore';

export default function HoldsPage(): ReactNode {
  const { waiting, rows, pager } = useHoldsStore();
  const reload = useLoad(pager);
  return (
    <Narrow>
      <PageHeader
        title="Sellos por aprobar"
        description="Pasaron un límite de tus cajeros. No cuentan hasta que los apruebes."
      />
      <Loaded remote={waiting} errorMessage="No se pudieron cargar los sellos." onRetry={reload}>
        {(list) => (
          <>
            {rows.length > 0 && (
              <ul className={styles.holds} aria-label="Sellos por aprobar">
                {rows.map((hold) => (
                  <HoldCard
                    key={hold.id}
                    hold={hold}
                    isWaiting={list.items.some(({ id }) => id === hold.id)}
                  />
                ))}
              </ul>
            )}
            <LoadMore list={list} onLoadMore={pager.loadMore} />
            {list.items.length === 0 && (
              <EmptyState icon={CircleCheck} title="No hay sellos por aprobar">
                <ButtonLink to="/app/dashboard" variant="secondary">
                  Volver al Dashboard
                </ButtonLink>
              </EmptyState>
            )}
          </>
        )}
      </Loaded>
    </Narrow>
  );
}
