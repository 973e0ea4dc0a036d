import type { ReactNode } from 'react';
import { countOf, formatCount } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { Meter } from '@/shared/ui/data/Meter';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { type Cohort, useInsightsStore } from './insightsStore';

export function Cohorts({ branchId }: { branchId: string | undefined }): ReactNode {
  const { cohorts, cohortsLoader } = useInsightsStore();
  const reload = useLoad(cohortsLoader, branchId);
  return (
    <Panel
      title="¿Vuelven tus clientes nuevos?"
      description="Los que se registraron en cada uno de los últimos 12 meses, y cuántos han vuelto otro día. Los más recientes han tenido menos tiempo."
    >
      <Loaded remote={cohorts} errorMessage="No se pudieron cargar los meses." onRetry={reload}>
        {({ items }) => <Months cohorts={items.filter(({ newCustomers }) => newCustomers > 0)} />}
      </Loaded>
    </Panel>
  );
}

function Months({ cohorts }: { cohorts: Cohort[] }): ReactNode {
  if (cohorts.length === 0) return <Note>Nadie se registró en estos meses.</Note>;
  return cohorts.map(({ month, newCustomers, cameBack }) => {
    const percent = Math.round((100 * cameBack) / newCustomers);
    const returned = `${cameBack === 1 ? 'volvió' : 'volvieron'} ${formatCount(cameBack)} (${percent}%)`;
    return (
      <Meter
        key={month}
        label={formatMonth(month)}
        reading={`${countOf(newCustomers, 'nuevo')}, ${cameBack > 0 ? returned : 'nadie ha vuelto'}`}
        percent={percent}
      />
    );
  });
}

/** "mar 2026", from 2026-03. */
function formatMonth(month: string): string {
  return new Date(`${month}-01`).toLocaleDateString('es-MX', {
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });
}
