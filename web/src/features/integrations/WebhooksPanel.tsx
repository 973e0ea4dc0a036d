import { ChevronRight, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Webhook } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { Button } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { LoadedRows } from '@/shared/ui/feedback/LoadedRows';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Integrations.module.css';
import { standingOfWebhook, tellAddress, tellWhyOff } from './sentences';
import { tellTypes } from './typeChoice';
import { NewWebhookDialog } from './WebhookDialogs';
import { INTEGRATIONS_PATH } from './webhookCalls';
import { useWebhooksStore } from './webhooksStore';

export function WebhooksPanel(): ReactNode {
  const { webhooks, loader } = useWebhooksStore();
  const [isAdding, setIsAdding] = useState(false);
  const reload = useLoad(loader);
  // A webhook fails, and is switched off for it, outside the log.
  usePolling(reload);

  return (
    <Panel
      title="Webhooks"
      description="Avisan a otro sistema de cada sello, canje o cliente nuevo. No llevan nombres ni teléfonos."
    >
      <LoadedRows
        label="Webhooks"
        remote={webhooks}
        errorMessage="No se pudieron cargar los webhooks."
        onRetry={reload}
        emptyMessage="Aún no tienes ninguno. Para dar sellos no hace falta."
      >
        {(webhook) => <WebhookRow key={webhook.id} webhook={webhook} />}
      </LoadedRows>
      <Actions>
        <Button variant="secondary" icon={Plus} onClick={() => setIsAdding(true)}>
          Agregar webhook
        </Button>
      </Actions>
      {isAdding && <NewWebhookDialog onClose={() => setIsAdding(false)} />}
    </Panel>
  );
}

function WebhookRow({ webhook }: { webhook: Webhook }): ReactNode {
  const { tone, label } = standingOfWebhook(webhook);
  return (
    <li>
      <Link to={`${INTEGRATIONS_PATH}/${webhook.id}`} className={styles.opener}>
        <Entry title={tellAddress(webhook)}>
          <Badge tone={tone}>{label}</Badge>{' '}
          {webhook.isOn ? tellTypes(webhook.types) : tellWhyOff(webhook)}
        </Entry>
        <ChevronRight size={20} />
      </Link>
    </li>
  );
}
