import { Merge, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import type { Customer } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { CardKeyButton } from '@/shared/card-key/CardKeyButton';
import { ConsentButton } from '@/shared/customers/ConsentButton';
import { formatDate } from '@/shared/format/dates';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { DownloadLink } from '@/shared/ui/controls/DownloadLink';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { Actions, Narrow, Note } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { ContactEditor } from './ContactEditor';
import { useEditedCustomerStore } from './editedCustomerStore';

const DASHBOARD = '/app/dashboard';

export default function EditCustomerPage(): ReactNode {
  const { customerId = '' } = useParams();
  const { customer: edited, loader } = useEditedCustomerStore();
  const { business } = useWorkspace();
  useLoad(loader, customerId);

  if (edited.status === 'loading') return <Spinner />;
  if (edited.status === 'failed') return <Navigate to={DASHBOARD} replace />;
  const customer = edited.value;

  return (
    // What was typed or about to be confirmed for one card must never reach its survivor.
    <Narrow key={customer.id}>
      <BackLink to={DASHBOARD}>Volver al Dashboard</BackLink>
      <PageHeader
        title={`Editar a ${customer.name}`}
        description={`Cliente desde el ${formatDate(customer.enrollmentDate)}. Cambiar sus datos no afecta sus sellos.`}
      />
      {customer.id !== customerId.toLowerCase() && (
        <Notice tone="alert">
          La tarjeta que abriste se unió a la de {customer.name}, que es la que ves ahora.
        </Notice>
      )}
      <ContactEditor customer={customer} />
      <Panel
        title="Su tarjeta y sus datos"
        description={
          customer.acceptsPromotions
            ? 'Aceptó recibir promociones. Si cambias su teléfono, ese permiso se cancela.'
            : 'No ha aceptado recibir promociones.'
        }
      >
        <Actions>
          <CardKeyButton customer={customer} />
          <ConsentButton customer={customer} />
          <ButtonLink to={`/app/fusionar/${customer.id}`} variant="secondary" icon={Merge}>
            Unir con otra tarjeta
          </ButtonLink>
          <DownloadLink businessId={business.id} path={`/customers/${customer.id}/data`}>
            Descargar sus datos
          </DownloadLink>
        </Actions>
      </Panel>
      <DangerZone customer={customer} />
    </Narrow>
  );
}

function DangerZone({ customer }: { customer: Versioned<Customer> }): ReactNode {
  const remove = useEditedCustomerStore((state) => state.remove);
  const isOnScreen = useIsOnScreen();
  const [isConfirming, setIsConfirming] = useState(false);
  const navigate = useNavigate();

  async function removeAndLeave(): Promise<void> {
    if ((await remove(customer)) && isOnScreen()) navigate(DASHBOARD, { replace: true });
  }

  return (
    <Panel
      title="Zona de Peligro"
      description="Eliminar a un cliente no se puede deshacer."
      tone="danger"
    >
      <Actions>
        <Button variant="danger" icon={Trash2} onClick={() => setIsConfirming(true)}>
          Eliminar Cliente
        </Button>
      </Actions>
      {isConfirming && (
        <ConfirmDialog
          title="¿Confirmar eliminación?"
          confirmLabel="Sí, eliminar cliente"
          onConfirm={removeAndLeave}
          onClose={() => setIsConfirming(false)}
        >
          <p>
            Esta acción es permanente. Se borrarán todos los datos de{' '}
            <strong>{customer.name}</strong>, incluidos sus sellos.
          </p>
          <Note>En la auditoría queda un historial anónimo, sin su nombre, teléfono ni email.</Note>
        </ConfirmDialog>
      )}
    </Panel>
  );
}
