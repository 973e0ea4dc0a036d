import type { ReactNode } from 'react';
import { countOf, formatCount } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { Meter } from '@/shared/ui/data/Meter';
import { Note } from '@/shared/ui/layout/Layout';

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
