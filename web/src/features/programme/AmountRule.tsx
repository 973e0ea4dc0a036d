import type { ReactNode } from 'react';
import { parsePesos } from '@/shared/format/pesos';
import { tellAmount } from '@/shared/programme/sentences';
import { TextField } from '@/shared/ui/controls/Field';
import { OFF } from './draft';
import { Rule, type RuleProps, Sentence } from './Rule';

const USUAL_PESOS = '50';

export function AmountRule({ form }: RuleProps): ReactNode {
  const typed = form.values.centavosPerStamp;
  const centavos = parsePesos(typed || '');
  const whenOn = form.edits.centavosPerStamp?.from || USUAL_PESOS;
  return (
    <Rule
      name="centavosPerStamp"
      example="un sello por cada $50"
      isOn={typed !== OFF}
      onToggle={(isOn) => form.change({ centavosPerStamp: isOn ? whenOn : OFF })}
    >
      <Sentence>{centavos ? tellAmount(centavos) : 'Un sello por cada…'}</Sentence>
      <TextField
        label="Pesos por sello"
        hint="La Caja pedirá el monto de cada compra. Lo que sobra no se guarda para la siguiente."
        inputMode="decimal"
        autoComplete="off"
        {...form.field('centavosPerStamp')}
      />
    </Rule>
  );
}
