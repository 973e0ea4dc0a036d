import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Delivery, Webhook } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton } from '@/shared/ui/controls/Button';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { Rows } from '@/shared/ui/data/Rows';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { DeliveryRow } from './DeliveryRow';
import { useDeliveriesStore } from './deliveriesStore';
import { tellAnswer } from './sentences';
import { useWebhooksStore } from './webhooksStore';

const POLL_EVERY_MS = 5_000;
const POLL_AWAITED_EVERY_MS = 1_000;

export function DeliveriesPanel({ webhook }: { webhook: Webhook }): ReactNode {
  const { business } = useWorkspace();
  const { deliveries, testId, awaited, pager, sendTest } = useDeliveriesStore();
  const reload = useLoad(pager, webhook.id);
  const { isOn, failingSince } = webhook;
  const listed = deliveries.value?.items ?? [];
  const test = listed.find(({ id }) => id === testId);
  const isAwaiting =
    isOn && listed.some(({ id, attempts }) => id === awaited?.id && attempts <= awaited.attempts);
  usePolling(readAttempts, isAwaiting ? POLL_AWAITED_EVERY_MS : POLL_EVERY_MS);

  return (
    <Panel
      title="Entregas"
      description="Las que fallan se reintentan durante tres días."
      action={
        isOn && (
          <ActionButton icon={Send} action={() => sendTest(webhook.id)}>
            Enviar prueba
          </ActionButton>
        )
      }
    >
      {test && (isOn || test.state !== 'pending') && <TestOutcome test={test} />}
      {isOn && failingSince && (
        <Note>
          Tiene fallas desde el {formatMoment(failingSince, business)}, y se apagará si pasa tres
          días así.
        </Note>
      )}
      <Loaded
        remote={deliveries}
        errorMessage="No se pudieron cargar las entregas."
        onRetry={reload}
      >
        {(page) =>
          page.items.length === 0 ? (
            <Note>Aún no se le ha enviado nada.</Note>
          ) : (
            <>
              <Rows label="Entregas">
                {page.items.map((delivery) => (
                  <DeliveryRow key={delivery.id} webhook={webhook} delivery={delivery} />
                ))}
              </Rows>
              <LoadMore list={page} onLoadMore={pager.loadMore} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** An attempt is no event, so no stream tells of it, nor of what it does to the webhook. */
async function readAttempts(): Promise<void> {
  await useDeliveriesStore.getState().pager.refresh();
  await useWebhooksStore.getState().loader.refresh();
}

function TestOutcome({ test }: { test: Delivery }): ReactNode {
  if (test.state === 'pending') return <Notice tone="info">Enviando la prueba...</Notice>;
  if (test.state === 'delivered')
    return <Notice tone="success">La prueba llegó. {tellAnswer(test)}</Notice>;
  return <Notice tone="error">La prueba falló. {tellAnswer(test)}</Notice>;
}
