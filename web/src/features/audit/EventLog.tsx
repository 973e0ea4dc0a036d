import { SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { describeActor, describeEvent } from '@/shared/events/describeEvent';
import { Timeline, TimelineItem, toneOf } from '@/shared/events/Timeline';
import { type Clock, formatMoment } from '@/shared/format/dates';
import { shortId } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { Button } from '@/shared/ui/controls/Button';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { CodeBlock } from '@/shared/ui/data/CodeBlock';
import { Entry } from '@/shared/ui/data/Entry';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Actions, Note, Stack } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Audit.module.css';
import { type LogEntry, type LogFilters, useAuditStore } from './auditStore';
import { customerFilterOf } from './customerFilter';
import { LogFilterFields } from './LogFilterFields';

import type { ReplayStart } from './Replay';

interface EventLogProps {
  clock: Clock;
  onReplay: (start: ReplayStart) => void;
}

export function EventLog({ clock, onReplay }: EventLogProps): ReactNode {
  const { log, logPager } = useAuditStore();
  const [typed, setTyped] = usePageState<LogFilters>('filters', {});
  const settled = useDebounced(typed);
  const filters = useMemo(
    () => ({ ...settled, customer: customerFilterOf(settled.customer ?? '') }),
    [settled],
  );
  const reload = useLoad(logPager, filters);
  const change = (changes: LogFilters): void => setTyped({ ...typed, ...changes });

  return (
    <Stack gap="wide">
      <LogFilterFields typed={typed} onChange={change} />
      {Object.values(typed).some(Boolean) && (
        <Actions>
          <Button variant="secondary" onClick={() => setTyped({})}>
            Quitar filtros
          </Button>
        </Actions>
      )}
      <Loaded remote={log} errorMessage="No se pudo cargar el registro." onRetry={reload}>
        {(page) =>
          page.items.length === 0 ? (
            <EmptyState icon={SearchX} title="Ningún evento coincide con estos filtros." />
          ) : (
            <Panel>
              <Timeline label="Eventos">
                {page.items.map((entry) => (
                  <EventItem
                    key={entry.event.position}
                    entry={entry}
                    clock={clock}
                    onReplay={() =>
                      onReplay({ position: entry.event.position, customer: filters.customer })
                    }
                    onFilter={change}
                  />
                ))}
              </Timeline>
              <LoadMore list={page} onLoadMore={logPager.loadMore} />
            </Panel>
          )
        }
      </Loaded>
    </Stack>
  );
}

interface EventItemProps {
  clock: Clock;
  onReplay: () => void;
  entry: LogEntry;
  onFilter: (changes: LogFilters) => void;
}

function EventItem({ entry, clock, onReplay, onFilter }: EventItemProps): ReactNode {
  const { event, note, customerRef, customerNames } = entry;
  const [isRawShown, setIsRawShown] = useState(false);
  const { icon, sentence, details } = describeEvent(event, { note, clock, customerNames });
  return (
    <TimelineItem icon={icon} tone={toneOf(event.type)}>
      <div className={styles.event}>
        <div>
          {customerRef && (
            <button
              type="button"
              className={styles.customer}
              title="Ver solo a este cliente"
              onClick={() => onFilter({ customer: shortId(customerRef) })}
            >
              {customerNames[customerRef] ?? 'Cliente'} <code>{shortId(customerRef)}</code>
            </button>
          )}
          <Entry title={sentence}>
            #{event.position} · <time dateTime={event.at}>{formatMoment(event.at, clock)}</time> ·{' '}
            {describeActor(event.actor, note?.actorName)}
          </Entry>
          {details.map((detail) => (
            <Note key={detail}>{detail}</Note>
          ))}
        </div>
        <div className={styles.eventActions}>
          <button
            type="button"
            aria-expanded={isRawShown}
            onClick={() => setIsRawShown(!isRawShown)}
          >
            Ver evento
          </button>
          <button type="button" onClick={onReplay}>
            Reproducir hasta aquí
          </button>
        </div>
      </div>
      {isRawShown && (
        <div className={styles.raw}>
          <CodeBlock>{JSON.stringify(event, null, 2)}</CodeBlock>
        </div>
      )}
    </TimelineItem>
  );
}
