import { type ReactNode, useMemo } from 'react';
import { todayOn } from '@/shared/format/days';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { Tabs } from '@/shared/ui/controls/Tabs';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Note, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Activity } from './Activity';
import { BranchField, DateFields, PeriodField } from './Filters';
import styles from './Insights.module.css';
import { useInsightsStore } from './insightsStore';
import { NoticedCustomers } from './NoticedCustomers';
import { checkPeriod, type Period } from './period';
import { StaffReport } from './StaffReport';

const TABS = ['Resumen', 'A quién buscar', 'Equipo'] as const;
type Tab = (typeof TABS)[number];

export default function InsightsPage(): ReactNode {
  const { business } = useWorkspace();
  const [tab, setTab] = usePageState<Tab>('tab', 'Resumen');
  const [period, setPeriod] = usePageState<Period>('period', { days: 30 });
  const [chosenBranch, setBranch] = usePageState('branch', '');
  const branchId = chosenBranch || undefined;
  const today = todayOn(business);
  const isList = tab === 'A quién buscar';
  const isPeriodValid = Object.keys(checkPeriod(period, today)).length === 0;

  return (
    <Stack gap="wide">
      <PageHeader
        title="Métricas"
        action={
          <PeriodField period={period} today={today} isDisabled={isList} onChange={setPeriod} />
        }
      />
      <div className={styles.filters}>
        {'from' in period && !isList && (
          <DateFields period={period} today={today} onChange={setPeriod} />
        )}
        {business.branches.length > 0 && (
          <BranchField branches={business.branches} branchId={chosenBranch} onChange={setBranch} />
        )}
      </div>
      <Tabs label="Métricas" tabs={TABS} selected={tab} onSelect={setTab}>
        {isList && <NoticedCustomers branchId={branchId} />}
        {!isList && isPeriodValid && <Report tab={tab} period={period} branchId={branchId} />}
        {!isList && !isPeriodValid && <Note>Corrige las fechas para ver tus métricas.</Note>}
      </Tabs>
    </Stack>
  );
}

interface ReportProps {
  tab: Tab;
  period: Period;
  branchId: string | undefined;
}

function Report({ tab, period, branchId }: ReportProps): ReactNode {
  const { insights, insightsLoader } = useInsightsStore();
  const query = useMemo(() => ({ ...period, branchId }), [period, branchId]);
  const reload = useLoad(insightsLoader, query);
  return (
    <Loaded remote={insights} errorMessage="No se pudieron cargar las métricas." onRetry={reload}>
      {(loaded) =>
        tab === 'Resumen' ? (
          <Activity insights={loaded} branchId={branchId} />
        ) : (
          <StaffReport insights={loaded} />
        )
      }
    </Loaded>
  );
}
