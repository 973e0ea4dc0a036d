import { ChartBar } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLoad } from '@/shared/hooks/useLoad';
import { Tally } from '@/shared/ui/data/Tally';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Columns, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { SurveyForm } from './SurveyForm';
import { useSurveyStore } from './surveyStore';

export default function SurveyPage(): ReactNode {
  const { survey, surveyLoader } = useSurveyStore();
  const reload = useLoad(surveyLoader);
  return (
    <Stack gap="wide">
      <PageHeader
        title="Gestionar Encuesta"
        description="Haz una pregunta a tus clientes. Quien contesta gana un sello."
      />
      <Loaded
        remote={survey}
        errorMessage="Error al cargar la configuración de la encuesta."
        onRetry={reload}
      >
        {(saved) => (
          <Columns>
            <SurveyForm saved={saved} />
            <Results question={saved.question} />
          </Columns>
        )}
      </Loaded>
    </Stack>
  );
}

function Results({ question }: { question: string }): ReactNode {
  const { results, resultsLoader } = useSurveyStore();
  const reload = useLoad(resultsLoader);
  return (
    <Panel title="Resultados de la Encuesta Actual" description={question}>
      <Loaded
        remote={results}
        errorMessage="No se pudieron cargar los resultados."
        onRetry={reload}
      >
        {({ total, options }) =>
          total > 0 ? (
            <Tally total={total} options={options} />
          ) : (
            <EmptyState
              icon={ChartBar}
              title="Aún no hay respuestas."
              description="Mientras la encuesta esté activa, tus clientes la verán junto a su tarjeta."
            />
          )
        }
      </Loaded>
    </Panel>
  );
}
