import type { ReactNode } from 'react';
import { countOf, formatCount } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { Note } from '@/shared/ui/Layout';
import { Meter } from '@/shared/ui/Meter';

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
