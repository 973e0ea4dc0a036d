import type { ReactNode } from 'react';
import { tellExpiry } from '@/shared/programme/sentences';
import { Notice } from '@/shared/ui/feedback/Notice';
import { OFF } from './draft';
import { NumberSelect } from './NumberSelect';
import { Rule, type RuleProps, Sentence } from './Rule';

const MONTHS = [3, 36] as const;
const USUAL_MONTHS = 12;

export function ExpiryRule({
  form,
  savedMonths,
}: RuleProps & { savedMonths: number | null }): ReactNode {
  const whenOn = savedMonths ?? USUAL_MONTHS;
  const months = form.values.expiryMonths || whenOn;
  const isStricter = savedMonths === null || months < savedMonths;
  return (
    <Rule
      name="expiryMonths"
      example="los sellos vencen tras un año sin venir"
      isOn={form.values.expiryMonths !== OFF}
      onToggle={(isOn) => form.change({ expiryMonths: isOn ? whenOn : OFF })}
    >
      <Sentence>{tellExpiry(months)}</Sentence>
      <NumberSelect
        label="Meses sin usarla"
        hint="Cada visita con sello y cada canje reinician el plazo. Los regalos no vencen con los sellos."
        range={MONTHS}
        value={months}
        onChange={(expiryMonths) => form.change({ expiryMonths })}
      />
      {isStricter && (
        <Notice tone="info">
          Si guardas hoy, ningún sello vence antes de 30 días. Aprovecha para avisar a tus clientes.
        </Notice>
      )}
    </Rule>
  );
}
