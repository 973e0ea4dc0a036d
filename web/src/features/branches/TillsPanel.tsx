import { Pencil, Plus, QrCode, Unlink } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Till } from '@/shared/api/types';
import { type Clock, formatMoment } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { RowAction, RowActions } from '@/shared/ui/controls/RowAction';
import { Entry } from '@/shared/ui/data/Entry';
import { LoadedRows } from '@/shared/ui/feedback/LoadedRows';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { PairingDialog } from './PairingDialog';
import { EditTillDialog, NewCodeDialog, NewTillDialog, RevokeTillDialog } from './TillDialogs';
import { useTillsStore } from './tillsStore';

export function TillsPanel(): ReactNode {
  const { tills, pairing, loader } = useTillsStore();
  const [isAdding, setIsAdding] = useState(false);
  const reload = useLoad(loader);
  // A till's contact and its unsent stamps change outside the log.
  usePolling(reload);

  return (
    <Panel
      title="Cajas"
      description="Una tableta o un celular que se queda en el mostrador, sin tu contraseña."
    >
      <LoadedRows
        label="Cajas"
        remote={tills}
        errorMessage="No se pudieron cargar las cajas."
        onRetry={reload}
        emptyMessage="Aún no vinculas ninguna. Solo hace falta escanear un código."
      >
        {(till) => <TillRow key={till.id} till={till} />}
      </LoadedRows>
      <Actions>
        <Button variant="secondary" icon={Plus} onClick={() => setIsAdding(true)}>
          Agregar caja
        </Button>
      </Actions>
      {isAdding && <NewTillDialog onClose={() => setIsAdding(false)} />}
      {pairing && <PairingDialog pairing={pairing} />}
    </Panel>
  );
}

function TillRow({ till }: { till: Till }): ReactNode {
  const { business } = useWorkspace();
  const { name, branchId, unsentStamps } = till;
  const branch = business.branches.find(({ id }) => id === branchId);
  return (
    <li>
      <Entry title={branch ? `${name} · ${branch.name}` : name}>
        {tellContact(till, business)}{' '}
        {unsentStamps > 0 && (
          <Badge tone="alert">{countOf(unsentStamps, 'sello')} sin enviar</Badge>
        )}
      </Entry>
      <RowActions>
        <RowAction icon={QrCode} text="Código" label={`Nuevo código para ${name}`}>
          {(close) => <NewCodeDialog till={till} onClose={close} />}
        </RowAction>
        <RowAction icon={Pencil} text="Editar" label={`Editar ${name}`}>
          {(close) => <EditTillDialog till={till} onClose={close} />}
        </RowAction>
        <RowAction icon={Unlink} text="Desvincular" label={`Desvincular ${name}`}>
          {(close) => <RevokeTillDialog till={till} onClose={close} />}
        </RowAction>
      </RowActions>
    </li>
  );
}

function tellContact({ isPaired, lastContactAt }: Till, clock: Clock): string {
  if (!isPaired) return 'Falta vincularla';
  return lastContactAt ? `Último contacto: ${formatMoment(lastContactAt, clock)}` : 'Vinculada';
}
