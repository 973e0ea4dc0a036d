import { Plus, Unlink } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ApiKey } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { ACCESS_NAMES } from '@/shared/session/roles';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { RowAction, RowActions } from '@/shared/ui/controls/RowAction';
import { Entry } from '@/shared/ui/data/Entry';
import { LoadedRows } from '@/shared/ui/feedback/LoadedRows';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { NewKeyDialog, RevokeKeyDialog } from './KeyDialogs';
import { useKeysStore } from './keysStore';
import { tellLastUse } from './sentences';

export function KeysPanel(): ReactNode {
  const { keys, loader } = useKeysStore();
  const [isAdding, setIsAdding] = useState(false);
  const reload = useLoad(loader);
  // A key's last use changes outside the log.
  usePolling(reload);

  return (
    <Panel
      title="Claves de API"
      description="Con una clave, otro sistema entra a tu negocio sin tu contraseña."
    >
      <LoadedRows
        label="Claves de API"
        remote={keys}
        errorMessage="No se pudieron cargar las claves."
        onRetry={reload}
        emptyMessage="Aún no tienes ninguna. Crea una para cada sistema que conectes."
      >
        {(apiKey) => <KeyRow key={apiKey.id} apiKey={apiKey} />}
      </LoadedRows>
      <Actions>
        <Button icon={Plus} onClick={() => setIsAdding(true)}>
          Nueva clave
        </Button>
      </Actions>
      {isAdding && <NewKeyDialog onClose={() => setIsAdding(false)} />}
    </Panel>
  );
}

function KeyRow({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { business } = useWorkspace();
  const { name, access, branchId, ending } = apiKey;
  const branch = business.branches.find(({ id }) => id === branchId);
  return (
    <li>
      <Entry title={branch ? `${name} · ${branch.name}` : name}>
        {branch?.isOpen === false && access !== 'read' && (
          <>
            <Badge tone="alert">Sucursal cerrada</Badge> No da sellos. <br />
          </>
        )}
        {ACCESS_NAMES[access]} · termina en <code>{ending}</code> <br />
        {tellLastUse(apiKey, business)}
      </Entry>
      <RowActions>
        <RowAction icon={Unlink} text="Revocar" label={`Revocar ${name}`}>
          {(close) => <RevokeKeyDialog apiKey={apiKey} onClose={close} />}
        </RowAction>
      </RowActions>
    </li>
  );
}
