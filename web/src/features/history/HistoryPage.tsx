import { UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { HistoryEntry } from '@/shared/api/types';
import { useListName } from '@/shared/customers/useListName';
import { Timeline } from '@/shared/events/Timeline';
import { useLoad } from '@/shared/hooks/useLoad';
import { isMissing } from '@/shared/store/remote';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack, WithAside } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { CustomerSummary } from './CustomerSummary';
import { useHistoryStore } from './historyStore';
import { Movement } from './Movement';

const LOAD_ERROR = 'No se pudo cargar el historial.';

export default function HistoryPage(): ReactNode {
  const listName = useListName();
  const { customerId = '' } = useParams();
  const { customer, entries, customerLoader, entriesPager } = useHistoryStore();
  const reloadCustomer = useLoad(customerLoader, customerId);
  const reloadEntries = useLoad(entriesPager, customerId);
  const reload = (): Promise<unknown> => Promise.all([reloadCustomer(), reloadEntries()]);

  return (
    <Stack gap="wide">
      <BackLink to="/app/dashboard">Volver {listName}</BackLink>
      {isMissing(customer) ? (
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
              <WithAside aside={<CustomerSummary key={holder.id} customer={holder} />}>
                <Panel title="Movimientos" description="Del más reciente al más antiguo.">
                  <Loaded remote={entries} errorMessage={LOAD_ERROR} onRetry={reload}>
                    {(page) => (
                      <>
                        <Timeline label="Movimientos">
                          {page.items.filter(isTold).map((entry) => (
                            <Movement key={entry.position} entry={entry} />
                          ))}
                        </Timeline>
                        <LoadMore list={page} onLoadMore={entriesPager.loadMore} />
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

/** A merge is two events. The survivor's tells it all; the other would read as stamps lost. */
function isTold({ type }: HistoryEntry): boolean {
  return type !== 'CardMergedAway';
}
