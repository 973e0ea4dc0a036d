import type { ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router';
import type { Customer } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { SearchField } from '@/shared/ui/controls/SearchField';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Narrow, Note } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { MergePreview } from './MergePreview';
import { useMergeStore } from './mergeStore';

const LOAD_ERROR = 'Error al cargar datos del cliente.';

/** The customer in the path keeps their details; the one in `?con=` is merged into them. */
export default function MergePage(): ReactNode {
  const { customerId = '' } = useParams();
  const sourceId = useSearchParams()[0].get('con');
  const { survivor, survivorLoader } = useMergeStore();
  const reload = useLoad(survivorLoader, customerId);
  return (
    <Narrow>
      <BackLink to="/app/dashboard">Volver al Dashboard</BackLink>
      <PageHeader
        title="Unir tarjetas"
        description="Para cuando una misma persona quedó registrada dos veces."
      />
      <Loaded remote={survivor} errorMessage={LOAD_ERROR} onRetry={reload}>
        {(kept) =>
          sourceId ? (
            <ChosenPair survivor={kept} sourceId={sourceId} />
          ) : (
            <Candidates survivor={kept} />
          )
        }
      </Loaded>
    </Narrow>
  );
}

function ChosenPair({ survivor, sourceId }: { survivor: Customer; sourceId: string }): ReactNode {
  const { source, sourceLoader, merge } = useMergeStore();
  const reload = useLoad(sourceLoader, sourceId);
  const navigate = useNavigate();
  const isOnScreen = useIsOnScreen();

  async function mergeAndLeave(merged: Customer): Promise<void> {
    if ((await merge(survivor, merged)) && isOnScreen())
      navigate(`/app/historial/${survivor.id}`, { replace: true });
  }

  return (
    <Loaded remote={source} errorMessage={LOAD_ERROR} onRetry={reload}>
      {(merged) =>
        merged.id === survivor.id ? (
          <Note>Estas tarjetas ya son una sola.</Note>
        ) : (
          <MergePreview survivor={survivor} source={merged} onMerge={() => mergeAndLeave(merged)} />
        )
      }
    </Loaded>
  );
}

function Candidates({ survivor }: { survivor: Customer }): ReactNode {
  const { candidates, search } = useMergeStore();
  const [typed, setTyped] = usePageState('search', survivor.givenName);
  const reload = useLoad(search, useDebounced(typed.trim()));
  return (
    <Panel title={`¿Cuál es la otra tarjeta de ${survivor.name}?`}>
      <SearchField
        label="Buscar la otra tarjeta"
        placeholder="Nombre, teléfono o email"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Loaded remote={candidates} errorMessage="Ocurrió un error al buscar." onRetry={reload}>
        {({ items }) => {
          const others = items.filter(({ id }) => id !== survivor.id);
          if (others.length === 0) return <Note>No hay otra tarjeta con esos datos.</Note>;
          return (
            <Rows label="Otras tarjetas">
              {others.map(({ id, name, phone, stamps }) => (
                <li key={id}>
                  <Entry title={name}>
                    {formatPhone(phone)} · {countOf(stamps, 'sello')}
                  </Entry>
                  <ButtonLink to={`?con=${id}`} variant="secondary">
                    Elegir
                  </ButtonLink>
                </li>
              ))}
            </Rows>
          );
        }}
      </Loaded>
    </Panel>
  );
}
