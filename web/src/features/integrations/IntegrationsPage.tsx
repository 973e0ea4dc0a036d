import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApiAddress } from '@/shared/integrations/useApiAddress';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Actions, Columns, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { CopyableValue } from '@/shared/ui/sharing/CopyableValue';
import { KeysPanel } from './KeysPanel';
import { WebhooksPanel } from './WebhooksPanel';

export default function IntegrationsPage(): ReactNode {
  const { business } = useWorkspace();
  const address = useApiAddress();
  return (
    <Stack gap="wide">
      <PageHeader
        title="Integraciones"
        description="Conecta tu punto de venta para que cada compra dé sus sellos sola."
      />
      <Columns>
        <Stack gap="wide">
          <KeysPanel />
          <WebhooksPanel />
        </Stack>
        <Panel title="Para quien lo conecta" description="Además de una clave, te pedirá esto.">
          <CopyableValue label="Dirección de la API" value={address} copyLabel="Copiar dirección" />
          <CopyableValue label="ID del negocio" value={business.id} copyLabel="Copiar ID" />
          <Actions>
            <ButtonLink to="/docs/api" variant="quiet" icon={BookOpen}>
              Referencia de la API
            </ButtonLink>
          </Actions>
        </Panel>
      </Columns>
    </Stack>
  );
}
