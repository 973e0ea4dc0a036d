import { KeyRound, Pencil, Plus, UserMinus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Staff } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { Button } from '@/shared/ui/controls/Button';
import { RowAction, RowActions } from '@/shared/ui/controls/RowAction';
import { Entry } from '@/shared/ui/data/Entry';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { LoadedRows } from '@/shared/ui/feedback/LoadedRows';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { NewPinDialog, NewStaffDialog, RenameStaffDialog } from './StaffDialogs';
import { useStaffStore } from './staffStore';

export function StaffPanel(): ReactNode {
  const { staff, loader } = useStaffStore();
  const [isAdding, setIsAdding] = useState(false);
  const reload = useLoad(loader);
  // Wrong PINs are counted outside the log.
  usePolling(reload);

  return (
    <Panel
      title="Personal con PIN"
      description="Cambian de turno con su nombre y su PIN, solo en tus cajas vinculadas. No necesitan email."
    >
      <LoadedRows
        label="Personal con PIN"
        remote={staff}
        errorMessage="No se pudo cargar el personal."
        onRetry={reload}
        emptyMessage="Aún no hay nadie. Mientras tanto, tus cajas atienden sin pedir PIN."
      >
        {(person) => <StaffRow key={person.id} person={person} />}
      </LoadedRows>
      <Actions>
        <Button variant="secondary" icon={Plus} onClick={() => setIsAdding(true)}>
          Agregar persona
        </Button>
      </Actions>
      {isAdding && <NewStaffDialog onClose={() => setIsAdding(false)} />}
    </Panel>
  );
}

function StaffRow({ person }: { person: Staff }): ReactNode {
  const remove = useStaffStore((state) => state.remove);
  const { name, isBlocked } = person;
  return (
    <li>
      <Entry title={name}>
        {isBlocked && (
          <>
            <Badge tone="error">PIN bloqueado</Badge> Hubo muchos intentos fallidos. Dale uno nuevo.
          </>
        )}
      </Entry>
      <RowActions>
        <RowAction icon={KeyRound} text="PIN" label={`Nuevo PIN para ${name}`}>
          {(close) => <NewPinDialog person={person} onClose={close} />}
        </RowAction>
        <RowAction icon={Pencil} text="Nombre" label={`Cambiar el nombre de ${name}`}>
          {(close) => <RenameStaffDialog person={person} onClose={close} />}
        </RowAction>
        <RowAction icon={UserMinus} text="Quitar" label={`Quitar a ${name}`}>
          {(close) => (
            <ConfirmDialog
              title={`¿Quitar a ${name}?`}
              confirmLabel="Sí, quitar"
              onConfirm={() => remove(person)}
              onClose={close}
            >
              <p>
                Su PIN deja de servir de inmediato. Lo que hizo seguirá en el historial, con su
                nombre.
              </p>
            </ConfirmDialog>
          )}
        </RowAction>
      </RowActions>
    </li>
  );
}
