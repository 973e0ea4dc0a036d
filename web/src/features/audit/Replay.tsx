import { CalendarClock } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useMemo, useState } from 'react';
import type { LedgerState } from '@/shared/api/types';
import { type Clock, endOfMinute, formatMoment } from '@/shared/format/dates';
import { formatCount } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useSnapshot } from '@/shared/hooks/useLoad';
import { LOADING } from '@/shared/store/remote';
import { TextField } from '@/shared/ui/controls/Field';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Audit.module.css';
import { useAuditStore } from './auditStore';
import { CustomerIdField } from './CustomerIdField';
import { customerFilterOf } from './customerFilter';
import { ReplayedState } from './ReplayedState';
import { Scrubber } from './Scrubber';

export interface ReplayStart {
  position: number;
  customer: string | undefined;
}

/** The point that the person chose: a position, or a time on the business's clock. */
interface Target {
  position?: number;
  localTime?: string;
}

export function Replay({ clock, start }: { clock: Clock; start?: ReplayStart }): ReactNode {
  const { replayed, headPosition, replayLoader } = useAuditStore();
  const [target, setTarget] = useState<Target>({ position: start?.position });
  const [isHalfTyped, setIsHalfTyped] = useState(false);
  const [typedCustomer, setTypedCustomer] = useState(start?.customer ?? '');
  const settled = useDebounced(target);
  const { position } = settled;
  const at = endOfMinute(settled.localTime ?? '', clock);
  const customer = customerFilterOf(typedCustomer);
  const query = useMemo(() => ({ position, at, customer }), [position, at, customer]);
  const reload = useSnapshot(replayLoader, query);

  // No figures show but those of the point that the fields name.
  const shown = target === settled ? replayed : LOADING;
  const lacksTime = isHalfTyped || Boolean(settled.localTime && !at);
  // A damaged log can still be replayed up to its broken link.
  const lastPosition = headPosition ?? (replayed.status === 'failed' && replayed.problem.position);

  /** A date with no time has no value, and the field reports no change for it. */
  const checkTime = ({ currentTarget }: SyntheticEvent<HTMLInputElement>): void =>
    setIsHalfTyped(currentTarget.validity.badInput);

  return (
    <Stack gap="wide">
      <Panel
        title="Viaja en el tiempo"
        description="El negocio se recalcula desde su primer evento hasta el punto que elijas."
      >
        {lastPosition ? (
          <Scrubber
            position={target.position ?? replayed.value?.position ?? lastPosition}
            lastPosition={lastPosition}
            onChange={(chosen) => {
              setTarget({ position: chosen });
              setIsHalfTyped(false);
            }}
          />
        ) : null}
        <div className={styles.filters}>
          <TextField
            label="Ir a un momento"
            type="datetime-local"
            value={target.localTime ?? ''}
            onChange={(event) => {
              setTarget({ localTime: event.target.value });
              checkTime(event);
            }}
            onKeyUp={checkTime}
            onBlur={checkTime}
          />
          <CustomerIdField value={typedCustomer} onChange={setTypedCustomer} />
        </div>
      </Panel>
      {lacksTime ? (
        <EmptyState
          icon={CalendarClock}
          title="Completa la fecha y la hora para ver ese momento."
        />
      ) : (
        <Loaded remote={shown} errorMessage="No se pudo reproducir el historial." onRetry={reload}>
          {(state) => (
            <>
              <h2>{describePoint(state, at, clock)}</h2>
              <ReplayedState state={state} isFiltered={Boolean(customer)} />
            </>
          )}
        </Loaded>
      )}
    </Stack>
  );
}

function describePoint(state: LedgerState, askedAt: string | undefined, clock: Clock): string {
  const at = askedAt ?? state.at;
  const event =
    state.position > 0
      ? `tras el evento ${formatCount(state.position)}`
      : 'antes del primer evento';
  return at ? `Al ${formatMoment(at, clock)}, ${event}` : `El negocio, ${event}`;
}
