import { ChevronDown, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Delivery, Webhook } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { nameOfFeedType } from '@/shared/integrations/feedTypes';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton } from '@/shared/ui/controls/Button';
import { CodeBlock } from '@/shared/ui/data/CodeBlock';
import { Entry } from '@/shared/ui/data/Entry';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { useDeliveriesStore } from './deliveriesStore';
import styles from './Integrations.module.css';
import { standingOfDelivery, tellAnswer } from './sentences';

interface DeliveryRowProps {
  webhook: Webhook;
  delivery: Delivery;
}

export function DeliveryRow({ webhook, delivery }: DeliveryRowProps): ReactNode {
  const { business } = useWorkspace();
  const resend = useDeliveriesStore((state) => state.resend);
  const [isOpen, setIsOpen] = useState(false);
  const { event, attempts, lastAttemptAt, nextAttemptAt, failure } = delivery;
  const { tone, label } = standingOfDelivery(delivery, webhook.isOn);
  return (
    <li>
      <button
        type="button"
        className={styles.opener}
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <Entry title={nameOfFeedType(event.type)}>
          {formatMoment(event.timestamp, business)} <br />
          {failure && `${tellAnswer(delivery)} `}
        </Entry>
        <Badge tone={tone}>{label}</Badge>
        <ChevronDown size={20} />
      </button>
      {isOpen && (
        <div className={styles.delivery}>
          {lastAttemptAt && (
            <Note>
              {countOf(attempts, 'intento')}. Último: {formatMoment(lastAttemptAt, business)} ·{' '}
              {tellAnswer(delivery)}
            </Note>
          )}
          {nextAttemptAt && (
            <Note>
              Próximo intento:{' '}
              {webhook.isOn ? formatMoment(nextAttemptAt, business) : 'cuando lo enciendas.'}
            </Note>
          )}
          <CodeBlock>{JSON.stringify(event, null, 2)}</CodeBlock>
          {webhook.isOn && (
            <Actions>
              <ActionButton
                variant="secondary"
                icon={RotateCw}
                action={() => resend(webhook.id, delivery)}
              >
                Reenviar
              </ActionButton>
            </Actions>
          )}
        </div>
      )}
    </li>
  );
}
