import { type ReactNode, useState } from 'react';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { ArchiveLink } from './ArchiveLink';
import { CloseDialog } from './CloseDialog';
import { useOwnershipStore } from './ownershipStore';
import { PendingTransfer } from './PendingTransfer';
import { TransferDialog } from './TransferDialog';

/** Taking the data away, handing the business over and closing it. */
export function OwnershipPanel(): ReactNode {
  const { role, isPartner } = useWorkspace();
  if (role !== 'owner') return null;
  return (
    <Panel
      title="Tus datos son tuyos"
      description="Un solo archivo con tus clientes, todo el historial, tus ajustes y tus imágenes."
    >
      <Actions>
        <ArchiveLink />
      </Actions>
      {isPartner ? <Note>Solo el dueño puede traspasar o cerrar el negocio.</Note> : <Leaving />}
    </Panel>
  );
}

function Leaving(): ReactNode {
  const { transfer, closure } = useWorkspace().business;
  useLoad(useOwnershipStore((state) => state.membersLoader));
  const [dialog, setDialog] = useState<'transfer' | 'close'>();
  const dismiss = (): void => setDialog(undefined);
  return (
    <>
      {transfer && <PendingTransfer transfer={transfer} />}
      {!closure && (
        <Actions>
          {!transfer && (
            <Button variant="quiet" onClick={() => setDialog('transfer')}>
              Traspasar el negocio
            </Button>
          )}
          <Button variant="quiet" onClick={() => setDialog('close')}>
            Cerrar el negocio
          </Button>
        </Actions>
      )}
      {dialog === 'transfer' && <TransferDialog onClose={dismiss} />}
      {dialog === 'close' && <CloseDialog onClose={dismiss} />}
    </>
  );
}
