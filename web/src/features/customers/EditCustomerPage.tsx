import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import type { Failure } from '@/shared/api/failure';
import type { Customer } from '@/shared/api/types';
import type { Contact } from '@/shared/forms/rules';
import { useLoad } from '@/shared/hooks/useLoad';
import { Button } from '@/shared/ui/Button';
import { ConfirmDialog } from '@/shared/ui/Dialog';
import { Actions, Narrow, Note } from '@/shared/ui/Layout';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { Panel } from '@/shared/ui/Panel';
import { Spinner } from '@/shared/ui/Spinner';
import { CustomerForm } from './CustomerForm';
import { forgetCustomers, useCustomersStore } from './customersStore';

const DASHBOARD = '/app/dashboard';

export default function EditCustomerPage(): ReactNode {
  const { customerId = '' } = useParams();
  const { edited, loadEdited, update } = useCustomersStore();
  const navigate = useNavigate();
  useLoad(loadEdited, customerId);
  useEffect(() => forgetCustomers, []);

  if (edited.status === 'loading') return <Spinner />;
  if (edited.status === 'failed') return <Navigate to={DASHBOARD} replace />;
  const customer = edited.value;

  async function save(contact: Contact): Promise<Failure | undefined> {
    const failure = await update(customer, contact);
    if (!failure) navigate(DASHBOARD);
    return failure;
  }

  return (
    <Narrow>
      <BackLink to={DASHBOARD}>Volver al Dashboard</BackLink>
      <PageHeader
        title={`Editar a ${customer.name}`}
        description={`Cliente desde ${customer.enrollmentDate}. Cambiar sus datos no afecta sus sellos.`}
      />
      <CustomerForm
        initial={{ name: customer.name, phone: customer.phone, email: customer.email ?? '' }}
        submitLabel="Guardar Cambios"
        submit={save}
      />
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
