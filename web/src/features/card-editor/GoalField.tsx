import type { ReactNode } from 'react';
import { countOf } from '@/shared/format/text';
import { ConfirmDialog } from '@/shared/ui/Dialog';
import { SelectField } from '@/shared/ui/Field';
import { useCardEditorStore } from './cardEditorStore';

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

/** Asks before a higher goal takes a ready reward away from someone. */
export function GoalConfirmation(): ReactNode {
  const { held, confirmHeld, dropHeld } = useCardEditorStore();
  if (!held) return null;
  const { settings, customersLosingReward } = held;
  return (
    <ConfirmDialog
      title={`¿Subir la meta a ${settings.stampsPerReward} sellos?`}
      confirmLabel="Sí, subir la meta"
      variant="primary"
      onConfirm={confirmHeld}
      onClose={dropHeld}
    >
      <p>
        <strong>{countOf(customersLosingReward, 'cliente perdería', 'clientes perderían')}</strong>{' '}
        una recompensa que ya está lista. Nadie pierde sus sellos.
      </p>
    </ConfirmDialog>
  );
}
