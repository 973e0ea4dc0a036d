import { type ReactNode, useId } from 'react';
import { namesIn } from '@/shared/forms/useForm';
import type { CardDesign } from '@/shared/stamp-card/design';
import { InkStamp } from '@/shared/stamp-card/InkStamp';
import { cardColors } from '@/shared/stamp-card/StampCard';
import { DEFAULT_STAMP, type StampName } from '@/shared/stamp-card/stampIcons';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './StampPicker.module.css';

export const STAMP_NAMES: Record<StampName, string> = {
  [DEFAULT_STAMP]: 'Corazón',
  star: 'Estrella',
  coffee: 'Café',
  cake: 'Pastel',
  croissant: 'Cuernito',
  pizza: 'Pizza',
  taco: 'Taco',
  'ice-cream': 'Helado',
  beer: 'Cerveza',
  scissors: 'Tijeras',
  sparkles: 'Destellos',
  paw: 'Huella',
  flower: 'Flor',
  car: 'Auto',
  dumbbell: 'Pesa',
  book: 'Libro',
};

interface StampPickerProps {
  design: CardDesign;
  onPick: (stampIcon: StampName) => void;
}

export function StampPicker({ design, onPick }: StampPickerProps): ReactNode {
  const group = useId();
  return (
    <fieldset className={styles.picker} style={cardColors(design)}>
      <legend>Dibujo del sello</legend>
      <div className={styles.stamps}>
        {namesIn<typeof STAMP_NAMES>(STAMP_NAMES).map((stampIcon) => (
          <label key={stampIcon} title={STAMP_NAMES[stampIcon]}>
            <input
              type="radio"
              name={group}
              aria-label={STAMP_NAMES[stampIcon]}
              checked={stampIcon === design.stampIcon}
              onChange={() => onPick(stampIcon)}
            />
            <InkStamp design={{ stampIcon }} />
          </label>
        ))}
      </div>
      {design.uploadedStampUrl && <Note>Mientras tengas tu propio sello, se usa ese.</Note>}
    </fieldset>
  );
}
