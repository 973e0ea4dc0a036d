import { DoorClosed, Pencil, Plus, Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Branch } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { toastIfFailed } from '@/shared/toasts/toastStore';
import { ActionButton, Button, ButtonLink } from '@/shared/ui/controls/Button';
import { RowAction, RowActions } from '@/shared/ui/controls/RowAction';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { CloseBranchDialog, EditBranchDialog, NewBranchDialog } from './BranchDialogs';
import { useBranchKeysStore } from './branchKeysStore';
import { changeBranch } from './branchWrites';

export function BranchesPanel(): ReactNode {
  const { branches } = useWorkspace().business;
  const [isAdding, setIsAdding] = useState(false);
  useLoad(useBranchKeysStore((state) => state.loader));
  return (
    <Panel title="Sucursales" description="La misma tarjeta vale en todas.">
      {branches.length === 0 ? (
        <Note>
          Con un solo local no las necesitas. Si tienes varios, agrégalos todos y verás las cifras
          de cada uno.
        </Note>
      ) : (
        <Rows label="Sucursales">
          {branches.map((branch) => (
            <BranchRow key={branch.id} branch={branch} />
          ))}
        </Rows>
      )}
      <Actions>
        <Button variant="secondary" icon={Plus} onClick={() => setIsAdding(true)}>
          Agregar sucursal
        </Button>
      </Actions>
      {isAdding && <NewBranchDialog onClose={() => setIsAdding(false)} />}
    </Panel>
  );
}

function BranchRow({ branch }: { branch: Branch }): ReactNode {
  const { id, name, address, isOpen } = branch;

  if (!isOpen) {
    return (
      <li>
        <Entry title={name}>Cerrada. Su historial se conserva.</Entry>
        <ActionButton
          variant="secondary"
          aria-label={`Reabrir ${name}`}
          action={() => toastIfFailed(changeBranch(branch, { isOpen: true }))}
        >
          Reabrir
        </ActionButton>
      </li>
    );
  }
  return (
    <li>
      <Entry title={name}>{address || 'Sin dirección'}</Entry>
      <RowActions>
        <ButtonLink
          to={`/app/cartel?sucursal=${id}`}
          variant="quiet"
          icon={Printer}
          aria-label={`Cartel de ${name}`}
        >
          Cartel
        </ButtonLink>
        <RowAction icon={Pencil} text="Editar" label={`Editar ${name}`}>
          {(close) => <EditBranchDialog branch={branch} onClose={close} />}
        </RowAction>
        <RowAction icon={DoorClosed} text="Cerrar" label={`Cerrar ${name}`}>
          {(close) => <CloseBranchDialog branch={branch} onClose={close} />}
        </RowAction>
      </RowActions>
    </li>
  );
}
