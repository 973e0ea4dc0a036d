import type { ReactNode } from 'react';
import { SelectField } from '@/shared/ui/Field';

const FEWEST_STAMPS = 3;
const MOST_STAMPS = 30;
const GOALS = Array.from(
  { length: MOST_STAMPS - FEWEST_STAMPS + 1 },
  (_, index) => FEWEST_STAMPS + index,
);

export function GoalField({
  goal,
  onChange,
}: {
  goal: number;
  onChange: (goal: number) => void;
}): ReactNode {
  return (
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
  );
}
