import { UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { Customer, HistoryEntry } from '@/shared/api/types';
import { describeActor, describeEvent } from '@/shared/events/describeEvent';
import { Timeline, TimelineItem, toneOf } from '@/shared/events/Timeline';
import { formatMoment } from '@/shared/format/dates';
import { shortId } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Entry } from '@/shared/ui/Entry';
import { Figures } from '@/shared/ui/Figures';
import { Note, Stack, WithAside } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { LoadMore } from '@/shared/ui/LoadMore';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { useHistoryStore } from './historyStore';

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
              <WithAside aside={<Summary customer={holder} />}>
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

function Summary({ customer }: { customer: Customer }): ReactNode {
  const { cardSettings } = useWorkspace().business;
  return (
    <>
      <StampCard
        design={cardSettings}
        stamps={customer.stamps}
        holderName={customer.name}
        holderPhone={formatPhone(customer.phone)}
      />
      <Figures
        figures={{
          'Sellos ahora': customer.stamps,
          Canjes: customer.rewardsRedeemed,
        }}
      />
      <Note>
        En la auditoría aparece como <code>{shortId(customer.ref)}</code>.
      </Note>
    </>
  );
}

function Movement({ entry }: { entry: HistoryEntry }): ReactNode {
  const { timeZone } = useWorkspace().business;
  const { icon, sentence } = describeEvent(entry);
  const change = `${entry.change > 0 ? '+' : '−'}${Math.abs(entry.change)}`;
  return (
    <TimelineItem
      icon={icon}
      tone={toneOf(entry.type)}
      aside={<Entry title={entry.change === 0 ? '' : change}>Saldo: {entry.balance}</Entry>}
    >
      <Entry title={sentence}>
        <time dateTime={entry.at}>{formatMoment(entry.at, timeZone)}</time> ·{' '}
        {describeActor(entry.actor.kind, entry.actor.name)}
      </Entry>
    </TimelineItem>
  );
}
