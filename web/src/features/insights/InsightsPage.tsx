import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { SelectField } from '@/shared/ui/Field';
import { Stack } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { PageHeader } from '@/shared/ui/PageHeader';
import { Tabs } from '@/shared/ui/Tabs';
import { Activity } from './Activity';
import { useInsightsStore } from './insightsStore';
import { NoticedCustomers } from './NoticedCustomers';
import { StaffReport } from './StaffReport';

const TABS = ['Resumen', 'A quién buscar', 'Equipo'] as const;
const PERIODS_IN_DAYS = [7, 30, 90];

export default function InsightsPage(): ReactNode {
  const { insights, insightsLoader } = useInsightsStore();
  const [tab, setTab] = usePageState<(typeof TABS)[number]>('tab', 'Resumen');
  const [days, setDays] = usePageState('period', 30);
  const reload = useLoad(insightsLoader, days);
  const report = (loaded: Insights): ReactNode =>
    tab === 'Resumen' ? <Activity insights={loaded} /> : <StaffReport insights={loaded} />;
  const period = (
    <SelectField
      label="Periodo"
      isLabelHidden
      disabled={tab === 'A quién buscar'}
      value={days}
      onChange={(event) => setDays(Number(event.target.value))}
    >
      {PERIODS_IN_DAYS.map((each) => (
        <option key={each} value={each}>
          Últimos {each} días
        </option>
      ))}
    </SelectField>
  );

  return (
    <Stack gap="wide">
      <PageHeader title="Métricas" action={period} />
      <Tabs label="Métricas" tabs={TABS} selected={tab} onSelect={setTab}>
        {tab === 'A quién buscar' ? (
          <NoticedCustomers />
        ) : (
          <Loaded
            remote={insights}
            errorMessage="No se pudieron cargar las métricas."
            onRetry={reload}
          >
            {report}
          </Loaded>
        )}
      </Tabs>
    </Stack>
  );
}
