import { UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { Timeline } from '@/shared/events/Timeline';
import { useLoad } from '@/shared/hooks/useLoad';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Stack, WithAside } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { LoadMore } from '@/shared/ui/LoadMore';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { CustomerSummary } from './CustomerSummary';
import { useHistoryStore } from './historyStore';
import { Movement } from './Movement';

const LOAD_ERROR = 'No se pudo cargar el historial.';

export default function HistoryPage(): ReactNode {
  const { customerId = '' } = useParams();
  const { customer, entries, load, loadMore } = useHistoryStore();
  const reload = useLoad(load, customerId);
  const isMissing = customer.status === 'failed' && customer.problem.status === 404;

  return (
    <Stack gap="wide">
      <BackLink to="/app/dashboard">Volver al Dashboard</BackLink>
      {isMissing ? (
        <EmptyState
          icon={UserX}
          title="Cliente no encontrado."
          description="Es posible que lo hayan eliminado."
          isPage
        />
      ) : (
        <Loaded remote={customer} errorMessage={LOAD_ERROR} onRetry={reload} isPage>
          {(holder) => (
            <>
              <PageHeader title={`Historial de ${holder.name}`} />
              <WithAside aside={<CustomerSummary customer={holder} />}>
                <Panel title="Movimientos" description="Del más reciente al más antiguo.">
                  <Loaded remote={entries} errorMessage={LOAD_ERROR} onRetry={reload}>
                    {(page) => (
                      <>
                        <Timeline label="Movimientos">
                          {page.items.map((entry) => (
                            <Movement key={entry.position} entry={entry} />
                          ))}
                        </Timeline>
                        <LoadMore list={page} onLoadMore={loadMore} />
                      </>
                    )}
                  </Loaded>
                </Panel>
              </WithAside>
            </>
          )}
        </Loaded>
      )}
    </Stack>
  );
}
