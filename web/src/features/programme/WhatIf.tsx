import { type ReactNode, useState } from 'react';
import type { Simulation } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useIsOffline } from '@/shared/hooks/useIsOffline';
import { useSnapshot } from '@/shared/hooks/useLoad';
import { LOADING } from '@/shared/store/remote';
import { SelectField } from '@/shared/ui/controls/Field';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { Comparison, tellDifferences } from './Comparison';
import { checkDraft } from './checks';
import { type Draft, OFF, withoutNames } from './draft';
import styles from './Programme.module.css';
import { type Trial, useProgrammeStore } from './programmeStore';

const PERIODS = [30, 90, 180, 365];
const USUAL_PERIOD = 90;

interface WhatIfProps {
  draft: Draft;
  saved: Draft;
  etag: string | undefined;
}

/** The shop's own past under the draft, beside today's rules. It follows each edit. */
export function WhatIf({ draft, saved, etag }: WhatIfProps): ReactNode {
  const [days, setDays] = useState(USUAL_PERIOD);
  const isOffline = useIsOffline();
  const tried = withoutNames(draft);
  const isEdited = JSON.stringify(tried) !== JSON.stringify(withoutNames(saved));
  const isIncomplete = Object.values(checkDraft(tried)).some(Boolean);

  return (
    <Panel title="¿Y si…?" description="Qué habría pasado con estas reglas.">
      <SelectField
        label="Periodo"
        isLabelHidden
        value={days}
        onChange={({ target }) => setDays(Number(target.value))}
      >
        {PERIODS.map((each) => (
          <option key={each} value={each}>
            Tus últimos {each} días
          </option>
        ))}
      </SelectField>
      {isOffline && <Notice tone="alert">Para probar tus reglas hace falta internet.</Notice>}
      {!isOffline && isIncomplete && (
        <Notice tone="info">Completa los días, las horas o el monto para ver el resultado.</Notice>
      )}
      {!isOffline && !isIncomplete && (
        <TrialResult trial={{ draft: tried, days, etag }} isEdited={isEdited} />
      )}
      <Note>
        Es una prueba: aquí no se guarda nada. Supone las mismas visitas, que estas reglas ya
        llevaban tiempo y que los regalos se recogen.
      </Note>
    </Panel>
  );
}

function TrialResult({ trial, isEdited }: { trial: Trial; isEdited: boolean }): ReactNode {
  const { simulation, simulated, simulationLoader } = useProgrammeStore();
  const wanted = JSON.stringify(trial);
  // Each trial replays months of the log, so a stamp at the till does not set off another.
  const retry = useSnapshot(simulationLoader, useDebounced(wanted));
  const result = simulated === wanted ? simulation : LOADING;

  if (result.status === 'failed') {
    return (
      <Loaded remote={result} errorMessage="No se pudo hacer la prueba." onRetry={retry}>
        {() => null}
      </Loaded>
    );
  }
  const past = result.status === 'ready' ? result.value : undefined;
  if (past && isEmpty(past)) {
    return (
      <Notice tone="info">
        No hay visitas en estos {past.days} días, así que aún no hay con qué probar. Puedes guardar
        tus reglas de todos modos.
      </Notice>
    );
  }
  return (
    <>
      <p className={styles.verdict} role="status">
        {tellVerdict(past, isEdited)}
      </p>
      <Comparison simulation={past} isEdited={isEdited} />
      {past && past.visitsWithoutAmount > 0 && trial.draft.centavosPerStamp !== OFF && (
        <Notice tone="alert">{tellMissingAmounts(past)}</Notice>
      )}
    </>
  );
}

function isEmpty({ visits, current, draft }: Simulation): boolean {
  return [visits, ...Object.values(current), ...Object.values(draft)].every((each) => each === 0);
}

function tellVerdict(past: Simulation | undefined, isEdited: boolean): string {
  if (!past) return 'Calculando...';
  const visits = countOf(past.visits, 'visita');
  if (!isEdited) return `Tuviste ${visits}. Cambia una regla para comparar.`;
  return `Con ${visits}, ${tellDifferences(past)}.`;
}

function tellMissingAmounts({ visits, visitsWithoutAmount }: Simulation): string {
  if (visitsWithoutAmount === visits)
    return 'Ninguna de estas visitas tiene monto anotado, así que no podemos probar los sellos según la compra. Cada una cuenta con los sellos que le diste.';
  return `Falta el monto de ${formatCount(visitsWithoutAmount)} de tus ${formatCount(visits)} visitas. Donde falta, contamos los sellos que diste.`;
}
