import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { countOf } from '../format/text';
import { Notice } from '../ui/feedback/Notice';
import { useWorkspace } from './workspace';

const WARN_FROM_SHARE = 0.9;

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
