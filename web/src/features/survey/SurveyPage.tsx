import { ChartBar } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLoad } from '@/shared/hooks/useLoad';
import { EmptyState } from '@/shared/ui/EmptyState';
import { Columns, Stack } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { Tally } from '@/shared/ui/Tally';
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
