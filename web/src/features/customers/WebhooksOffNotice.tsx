import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { countOf } from '@/shared/format/text';
import { Notice } from '@/shared/ui/feedback/Notice';
import { useTodayStore } from './todayStore';
import { useShieldOnShow } from './useShieldOnShow';

/** Of webhooks that no owner chose to switch off. The count comes with today's figures. */
export function WebhooksOffNotice(): ReactNode {
  const count = useTodayStore(({ today }) => today.value?.webhooksOff ?? 0);
  const isShown = count > 0;
  useShieldOnShow(isShown);
  if (!isShown) return null;
  return (
    <Notice tone="alert">
      <p>
        {countOf(
          count,
          'webhook se apagó y ya no avisa a tu otro sistema',
          'webhooks se apagaron y ya no avisan a tus otros sistemas',
        )}
        . <Link to="/app/integraciones">Revisar en Integraciones</Link>
      </p>
    </Notice>
  );
}
