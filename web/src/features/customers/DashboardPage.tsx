import { SearchX, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Customer, Page } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { PlanLimitNotice } from '@/shared/session/PlanLimitNotice';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { SearchField } from '@/shared/ui/controls/SearchField';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { CustomerTable } from './CustomerTable';
import { listErrorMessage, useCustomersStore } from './customersStore';
import styles from './DashboardPage.module.css';
import { FirstSteps } from './FirstSteps';
import { PaymentReminder } from './PaymentReminder';
import { PendingOffer } from './PendingOffer';
import { PlanUsage } from './PlanUsage';
import { TodayStrip } from './TodayStrip';
import { WebhooksOffNotice } from './WebhooksOffNotice';

const MIN_SEARCH_LENGTH = 3;

export default function DashboardPage(): ReactNode {
  const { role, business } = useWorkspace();
  const { list, term, search } = useCustomersStore();
  const [typed, setTyped] = usePageState('search', '');
  const settled = useDebounced(typed.trim());
  const reload = useLoad(search, settled.length < MIN_SEARCH_LENGTH ? '' : settled);

  return (
    <Stack gap="wide">
      <PageHeader
        title="Clientes"
        action={
          !business.closure && (
            <ButtonLink to="/app/nuevo-cliente" variant="secondary" icon={UserPlus}>
              Nuevo Cliente
            </ButtonLink>
          )
        }
      />
      <PlanLimitNotice />
      {role === 'owner' && business.plan !== 'Gratis' && <PaymentReminder />}
      <WebhooksOffNotice />
      <PendingOffer />
      <div className={styles.toolbar} data-searching={typed !== ''}>
        <SearchField
          label="Buscar cliente"
          placeholder="Nombre, teléfono o email"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {role === 'owner' && <PlanUsage />}
        {role === 'owner' && <TodayStrip />}
      </div>
      <Loaded remote={list} errorMessage={listErrorMessage(term)} onRetry={reload}>
        {(page) => <Results page={page} term={term} />}
      </Loaded>
      <p className="visually-hidden" role="status">
        {term && list.value && countOf(list.value.items.length, 'resultado')}
      </p>
    </Stack>
  );
}

function Results({ page, term }: { page: Page<Customer>; term: string }): ReactNode {
  const { role } = useWorkspace();
  const loadMore = useCustomersStore((state) => state.search.loadMore);
  if (page.items.length === 0 && !term) return <FirstSteps />;
  if (page.items.length === 0) {
    return (
      <EmptyState
        icon={SearchX}
        title={`No encontramos a nadie con «${term}»`}
        description="Prueba con su apellido o con los últimos cuatro dígitos de su teléfono."
      >
        <ButtonLink to="/app/nuevo-cliente" state={{ term }} icon={UserPlus}>
          Registrar a esta persona
        </ButtonLink>
      </EmptyState>
    );
  }

  const heading = term ? 'Resultados de la búsqueda' : 'Clientes recientes';
  return (
    <Stack>
      <div className={styles.heading}>
        <h2>{heading}</h2>
        {role === 'owner' && <Link to="/app/importar">Importar o exportar</Link>}
      </div>
      <CustomerTable caption={heading} customers={page.items} />
      <LoadMore list={page} onLoadMore={loadMore} />
    </Stack>
  );
}
