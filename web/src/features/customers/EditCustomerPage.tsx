import { Merge, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import type { Customer } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { Button, ButtonLink } from '@/shared/ui/Button';
import { ConfirmDialog } from '@/shared/ui/Dialog';
import { DownloadLink } from '@/shared/ui/DownloadLink';
import { Actions, Narrow, Note } from '@/shared/ui/Layout';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { Spinner } from '@/shared/ui/Spinner';
import { ContactEditor } from './ContactEditor';
import { forgetCustomers, useCustomersStore } from './customersStore';

const DASHBOARD = '/app/dashboard';

export default function EditCustomerPage(): ReactNode {
  const { customerId = '' } = useParams();
  const { edited, loadEdited } = useCustomersStore();
  const { business } = useWorkspace();
  useLoad(loadEdited, customerId);
  useEffect(() => forgetCustomers, []);

  if (edited.status === 'loading') return <Spinner />;
  if (edited.status === 'failed') return <Navigate to={DASHBOARD} replace />;
  const customer = edited.value;

  return (
    <Narrow>
      <BackLink to={DASHBOARD}>Volver al Dashboard</BackLink>
      <PageHeader
        title={`Editar a ${customer.name}`}
        description={`Cliente desde ${customer.enrollmentDate}. Cambiar sus datos no afecta sus sellos.`}
      />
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
          <ButtonLink to={`/app/fusionar/${customer.id}`} variant="secondary" icon={Merge}>
            Unir con otra tarjeta
          </ButtonLink>
          <DownloadLink path={`/businesses/${business.id}/customers/${customer.id}/data`}>
            Descargar sus datos
          </DownloadLink>
        </Actions>
      </Panel>
      <DangerZone customer={customer} />
    </Narrow>
  );
}

function DangerZone({ customer }: { customer: Customer }): ReactNode {
  const remove = useCustomersStore((state) => state.remove);
  const [isConfirming, setIsConfirming] = useState(false);
  const navigate = useNavigate();

  async function removeAndLeave(): Promise<void> {
    if (await remove(customer)) navigate(DASHBOARD, { replace: true });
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
