import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { countOf, formatCount } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { Note } from '@/shared/ui/Layout';
import { Meter } from '@/shared/ui/Meter';
import { Notice } from '@/shared/ui/Notice';

const WARN_FROM_SHARE = 0.9;

export function PlanUsage(): ReactNode {
  const { plan, customerCount, customerLimit } = useWorkspace().business;
  if (customerLimit === null) {
    return (
      <Note>
        <strong>Plan {plan}</strong> · {countOf(customerCount, 'cliente')}, sin límite
      </Note>
    );
  }
  return (
    <Meter
      label={`Plan ${plan}`}
      reading={`${formatCount(customerCount)} de ${countOf(customerLimit, 'cliente')}`}
      percent={(100 * customerCount) / customerLimit}
    />
  );
}

/** Says nothing until the plan is nearly full. */
export function PlanLimitNotice(): ReactNode {
  const { business, role } = useWorkspace();
  const { plan, customerCount, customerLimit } = business;
  if (customerLimit === null || customerCount < customerLimit * WARN_FROM_SHARE) return null;

  const placesLeft = customerLimit - customerCount;
  return (
    <Notice tone="alert">
      <p>
        {placesLeft > 0
          ? `En el plan ${plan} solo hay lugar para ${countOf(placesLeft, 'cliente')} más.`
          : `El plan ${plan} llegó a su límite de ${countOf(customerLimit, 'cliente')}. Los que ya tienes siguen juntando sellos.`}{' '}
        {role === 'owner' ? <Link to="/pricing">Mejorar mi plan</Link> : 'Avísale al dueño.'}
      </p>
    </Notice>
  );
}
