import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { LedgerState } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { formatCount } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useLoad } from '@/shared/hooks/useLoad';
import { Button } from '@/shared/ui/Button';
import { TextField } from '@/shared/ui/Field';
import { Stack } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { Panel } from '@/shared/ui/Panel';
import styles from './Audit.module.css';
import { useAuditStore } from './auditStore';
import { CustomerIdField } from './CustomerIdField';
import { customerFilterOf } from './customerFilter';
import { endOfMinute } from './endOfMinute';
import { ReplayedState } from './ReplayedState';

/** The point that the person chose: a position, or a time on the business's clock. */
interface Target {
  position?: number;
  localTime?: string;
}

export function Replay({
  timeZone,
  initialPosition,
}: {
  timeZone: string;
  initialPosition?: number;
}): ReactNode {
  const { replayed, replay } = useAuditStore();
  const [target, setTarget] = useState<Target>({ position: initialPosition });
  const [typedCustomer, setTypedCustomer] = useState('');
  const { position, localTime } = useDebounced(target);
  const customer = customerFilterOf(typedCustomer);
  const query = useMemo(
    () => ({ position, at: endOfMinute(localTime ?? '', timeZone), customer }),
    [position, localTime, timeZone, customer],
  );
  const reload = useLoad(replay, query);

  return (
    <Stack gap="wide">
      <Panel
        title="Viaja en el tiempo"
        description="El negocio se recalcula desde su primer evento hasta el punto que elijas."
      >
        {replayed.value && (
          <Scrubber
            state={replayed.value}
            position={target.position ?? replayed.value.position}
            timeZone={timeZone}
            onChange={(chosen) => setTarget({ position: chosen })}
          />
        )}
        <div className={styles.filters}>
          <TextField
            label="Ir a un momento"
            type="datetime-local"
            value={target.localTime ?? ''}
            onChange={(event) => setTarget({ localTime: event.target.value })}
          />
          <CustomerIdField value={typedCustomer} onChange={setTypedCustomer} />
        </div>
      </Panel>
      <Loaded remote={replayed} errorMessage="No se pudo reproducir el historial." onRetry={reload}>
        {(state) => <ReplayedState state={state} isFiltered={Boolean(customer)} />}
      </Loaded>
    </Stack>
  );
}

interface ScrubberProps {
  state: LedgerState;
  position: number;
  timeZone: string;
  onChange: (position: number) => void;
}

function Scrubber({ state, position, timeZone, onChange }: ScrubberProps): ReactNode {
  const { headPosition, at } = state;
  const isCaughtUp = position === state.position;
  const moment = at ? formatMoment(at, timeZone) : 'Antes del primer evento';
  const step = (by: number): void => onChange(Math.min(Math.max(position + by, 1), headPosition));
  return (
    <div className={styles.scrubber}>
      <Button
        variant="secondary"
        icon={ChevronLeft}
        aria-label="Evento anterior"
        onClick={() => step(-1)}
      />
      <TextField
        label={`Posición ${formatCount(position)} de ${formatCount(headPosition)}`}
        hint={isCaughtUp ? moment : 'Calculando...'}
        type="range"
        min={1}
        max={headPosition}
        value={position}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <Button
        variant="secondary"
        icon={ChevronRight}
        aria-label="Evento siguiente"
        onClick={() => step(1)}
      />
    </div>
  );
}
