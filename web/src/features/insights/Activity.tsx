import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { formatDayIn, todayOn } from '@/shared/format/days';
import { useWorkspace } from '@/shared/session/workspace';
import { BarChart } from '@/shared/ui/data/BarChart';
import { Figures } from '@/shared/ui/data/Figures';
import { Tally } from '@/shared/ui/data/Tally';
import { Columns, Note, Stack } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { BestCustomers } from './BestCustomers';
import { BranchComparison } from './BranchComparison';
import { Cohorts } from './Cohorts';
import { tellPrevious } from './change';
import type { Dates } from './period';

const WEEKDAYS = ['lun', 'mar', 'mié', 'jue', 'vie', 'sáb', 'dom'];

const SERIES = [
  {
    key: 'visits',
    title: 'Visitas',
    definition:
      'Cada vez que diste sellos en el mostrador, sean uno o varios. No cuentan encuestas, saldos iniciales ni lo deshecho.',
  },
  {
    key: 'returningCustomers',
    title: 'Clientes que volvieron',
    definition:
      'Vinieron algún día después de registrarse. Cada persona cuenta una vez por día, y una sola en el total.',
  },
  { key: 'newCustomers', title: 'Clientes nuevos', definition: 'Se registraron en el periodo.' },
  { key: 'rewards', title: 'Recompensas', definition: 'Canjes que no se deshicieron.' },
] as const;

interface ActivityProps {
  insights: Insights;
  branchId: string | undefined;
}

export function Activity({ insights, branchId }: ActivityProps): ReactNode {
  const { totals, previous, daily, weekdays, hours, rounds } = insights;
  const today = todayOn(useWorkspace().business);
  const tellDates = ({ from, to }: Dates): string =>
    from === to
      ? formatDayIn(from, today)
      : `${formatDayIn(from, today)} al ${formatDayIn(to, today)}`;
  return (
    <Stack gap="wide">
      <Figures
        figures={Object.fromEntries(SERIES.map(({ key, title }) => [title, totals[key]]))}
        notes={Object.fromEntries(
          SERIES.map(({ key, title }) => [title, tellPrevious(totals[key], previous.totals[key])]),
        )}
      />
      <Note>
        Del {tellDates(insights)}, con el reloj de tu negocio. «Antes» es del {tellDates(previous)}.
        Los clientes eliminados no cuentan, y las tarjetas unidas cuentan como una.
      </Note>
      {!branchId && <BranchComparison active={insights.branches} />}
      <Columns>
        {SERIES.map(({ key, title, definition }) => (
          <Panel key={key} title={title}>
            <BarChart
              title={`${title} por día`}
              bars={daily.map((day) => ({ label: formatDayIn(day.day, today), value: day[key] }))}
            />
            <Note>{definition}</Note>
          </Panel>
        ))}
        <Panel title="Tus mejores días">
          <BarChart
            title="Visitas por día de la semana"
            bars={WEEKDAYS.map((label, index) => ({ label, value: weekdays[index] ?? 0 }))}
          />
          <Note>Las visitas del periodo, sumadas por día de la semana.</Note>
        </Panel>
        <Panel title="Tus mejores horas">
          <BarChart
            title="Visitas por hora"
            bars={hours.map((value, hour) => ({ label: `${hour}:00`, value }))}
          />
          <Note>Las visitas del periodo, por la hora en que se dio el sello.</Note>
        </Panel>
        <BestCustomers customers={insights.bestCustomers} />
        <Cohorts branchId={branchId} />
        <Panel title="Por entregar" description="Lo que hay hoy en las tarjetas de tus clientes.">
          <Figures
            figures={{
              'Sellos sin canjear': totals.stampsOutstanding,
              'Recompensas listas': totals.rewardsWaiting,
            }}
          />
        </Panel>
        {rounds.map(({ surveyId, question, total, options }) => (
          <Panel key={surveyId} title={question} description="Encuesta">
            <Tally total={total} options={options} />
          </Panel>
        ))}
      </Columns>
    </Stack>
  );
}
