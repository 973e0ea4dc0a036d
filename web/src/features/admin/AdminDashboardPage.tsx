import { CalendarCheck, SearchX, Store } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { SearchField } from '@/shared/ui/controls/SearchField';
import { Figures } from '@/shared/ui/data/Figures';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { useAdminStore } from './adminStore';
import { BusinessTable } from './BusinessTable';
import { HealthNotices } from './HealthNotices';
import { InviteAdminButton } from './InviteAdminButton';
import { PageViews } from './PageViews';
import type { BusinessFilter } from './readBusinesses';
import { BackupAge, CertificateState } from './Upkeep';

export default function AdminDashboardPage(): ReactNode {
  const { overview, overviewLoader } = useAdminStore();
  const reloadOverview = useLoad(overviewLoader);
  // Jobs fail and recover outside any log.
  usePolling(reloadOverview);
  return (
    <Stack gap="wide">
      <PageHeader title="Administración de Negocios" action={<InviteAdminButton />} />
      <Loaded
        remote={overview}
        errorMessage="No se pudo cargar el resumen de la plataforma."
        onRetry={reloadOverview}
      >
        {({ totals, lastBackupAt, certificate, ...health }) => (
          <>
            <HealthNotices {...health} />
            <CertificateState certificate={certificate} />
            <BackupAge lastBackupAt={lastBackupAt} />
            <Figures
              figures={{
                Negocios: totals.businesses,
                Clientes: totals.customers,
                'Sellos dados': totals.stamps,
                Recompensas: totals.rewards,
              }}
            />
          </>
        )}
      </Loaded>
      <Businesses />
      {overview.value && <PageViews {...overview.value.pageViews} />}
    </Stack>
  );
}

function Businesses(): ReactNode {
  const { businesses, overview, search } = useAdminStore();
  const [typed, setTyped] = usePageState('search', '');
  const term = useDebounced(typed.trim());
  const [isOverdueOnly, setIsOverdueOnly] = usePageState('overdue', false);
  const filter = useMemo(() => ({ term, isOverdueOnly }), [term, isOverdueOnly]);
  const reload = useLoad(search, filter);
  const overdueCount = overview.value?.totals.overdue;

  return (
    <Stack>
      <SearchField
        label="Buscar negocio"
        placeholder="Nombre o email"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Checkbox isChecked={isOverdueOnly} onChange={setIsOverdueOnly}>
        Solo con pago vencido{overdueCount !== undefined && ` (${overdueCount})`}
      </Checkbox>
      <Loaded
        remote={businesses}
        errorMessage="No se pudieron cargar los datos de los negocios."
        onRetry={reload}
      >
        {(page) => (
          <>
            {page.items.length > 0 ? (
              <BusinessTable businesses={page.items} />
            ) : (
              <NoBusinesses {...filter} />
            )}
            <LoadMore list={page} onLoadMore={search.loadMore} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

function NoBusinesses({ term, isOverdueOnly }: BusinessFilter): ReactNode {
  const which = isOverdueOnly ? 'Ningún negocio con pago vencido' : 'Ningún negocio';
  if (term) return <EmptyState icon={SearchX} title={`${which} coincide con «${term}»`} />;
  if (isOverdueOnly) return <EmptyState icon={CalendarCheck} title={which} />;
  return <EmptyState icon={Store} title="No hay negocios registrados en la plataforma." />;
}
