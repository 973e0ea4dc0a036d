import type { ReactNode } from 'react';
import type { Program } from '@/shared/api/types';
import { RecountNotice } from '@/shared/programme/RecountNotice';
import { isAsleep } from '@/shared/programme/rules';
import { tellMilestone } from '@/shared/programme/sentences';
import { SelectField } from '@/shared/ui/controls/Field';
import { Notice } from '@/shared/ui/feedback/Notice';

const FEWEST_STAMPS = 3;
const MOST_STAMPS = 30;
const GOALS = Array.from(
  { length: MOST_STAMPS - FEWEST_STAMPS + 1 },
  (_, index) => FEWEST_STAMPS + index,
);

export function GoalField({
  goal,
  program,
  onChange,
}: {
  goal: number;
  program: Program;
  onChange: (goal: number) => void;
}): ReactNode {
  return (
    <>
      <SelectField
        label="Sellos para ganarla"
        hint="Cambiarlo no le quita sellos a nadie."
        value={goal}
        onChange={(event) => onChange(Number(event.target.value))}
      >
        {GOALS.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </SelectField>
      {program.milestones
        .filter((each) => isAsleep(each, goal))
        .map((each) => (
          <Notice key={each.stamps} tone="alert">
            El regalo {tellMilestone(each)} queda en pausa: tu tarjeta se llena con {goal}. Puedes
            moverlo en Programa.
          </Notice>
        ))}
      <RecountNotice saved={program} draft={{ ...program, stampsPerReward: goal }} />
    </>
  );
}
