import { KeyRound, Pencil, SearchX, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { Webhook } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton } from '@/shared/ui/controls/Button';
import { RowAction, RowActions } from '@/shared/ui/controls/RowAction';
import { Switch } from '@/shared/ui/controls/Switch';
import { Entry } from '@/shared/ui/data/Entry';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Narrow, Note } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { DeliveriesPanel } from './DeliveriesPanel';
import { tellAddress, tellWhyOff, wasSwitchedOffUnasked } from './sentences';
import { tellTypes } from './typeChoice';
import { EditWebhookDialog, RemoveWebhookDialog, RotateSecretDialog } from './WebhookDialogs';
import { INTEGRATIONS_PATH } from './webhookCalls';
import { useWebhooksStore } from './webhooksStore';

export default function WebhookPage(): ReactNode {
  const { webhookId } = useParams();
  const { webhooks, loader } = useWebhooksStore();
  const reload = useLoad(loader);
  const navigate = useNavigate();
  const isOnScreen = useIsOnScreen();

  function leave(): void {
    if (isOnScreen()) navigate(INTEGRATIONS_PATH, { replace: true });
  }

  return (
    <Narrow>
      <BackLink to={INTEGRATIONS_PATH}>Volver a Integraciones</BackLink>
      <Loaded
        remote={webhooks}
        errorMessage="No se pudo cargar el webhook."
        onRetry={reload}
        isPage
      >
        {({ items }) => {
          const webhook = items.find(({ id }) => id === webhookId);
          if (!webhook)
            return <EmptyState icon={SearchX} title="Este webhook ya no existe." isPage />;
          return (
            <>
              <Settings webhook={webhook} onRemoved={leave} />
              <DeliveriesPanel webhook={webhook} />
            </>
          );
        }}
      </Loaded>
    </Narrow>
  );
}

function Settings({ webhook, onRemoved }: { webhook: Webhook; onRemoved: () => void }): ReactNode {
  const { business } = useWorkspace();
  const turn = useWebhooksStore((state) => state.turn);
  const { types, isOn, rotatedAt } = webhook;
  return (
    <>
      <PageHeader
        title="Webhook"
        action={
          <Switch
            label="Webhook"
            stateLabel={isOn ? 'Encendido' : 'Apagado'}
            isOn={isOn}
            onChange={(wanted) => turn(webhook, wanted)}
          />
        }
      />
      {!isOn && <OffNotice webhook={webhook} />}
      <Panel>
        <Entry title={tellAddress(webhook)}>{tellTypes(types)}</Entry>
        {rotatedAt && <Note>Su secreto se cambió el {formatMoment(rotatedAt, business)}</Note>}
        <RowActions>
          <RowAction icon={Pencil} text="Editar" label="Editar el webhook">
            {(close) => <EditWebhookDialog webhook={webhook} onClose={close} />}
          </RowAction>
          <RowAction icon={KeyRound} text="Secreto" label="Cambiar secreto">
            {(close) => <RotateSecretDialog webhook={webhook} onClose={close} />}
          </RowAction>
          <RowAction icon={Trash2} text="Eliminar" label="Eliminar el webhook">
            {(close) => (
              <RemoveWebhookDialog webhook={webhook} onRemoved={onRemoved} onClose={close} />
            )}
          </RowAction>
        </RowActions>
      </Panel>
    </>
  );
}

function OffNotice({ webhook }: { webhook: Webhook }): ReactNode {
  const turn = useWebhooksStore((state) => state.turn);
  const isUnasked = wasSwitchedOffUnasked(webhook);
  return (
    <Notice tone={isUnasked ? 'alert' : 'info'}>
      <strong>{tellWhyOff(webhook)}</strong>
      <p>Al encenderlo recibe lo que tenía en espera, pero no lo que pase mientras está apagado.</p>
      {isUnasked && (
        <Actions>
          <ActionButton variant="secondary" action={() => turn(webhook, false)}>
            Dejarlo apagado
          </ActionButton>
        </Actions>
      )}
    </Notice>
  );
}
