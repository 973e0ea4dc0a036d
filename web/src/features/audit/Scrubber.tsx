import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '@/shared/format/text';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import styles from './Audit.module.css';

interface ScrubberProps {
  position: number;
  lastPosition: number;
  onChange: (position: number) => void;
}

export function Scrubber({ position, lastPosition, onChange }: ScrubberProps): ReactNode {
  const step = (by: number): void => onChange(Math.min(Math.max(position + by, 1), lastPosition));
  return (
    <div className={styles.scrubber} data-repeatable>
      <Button
        variant="secondary"
        icon={ChevronLeft}
        aria-label="Evento anterior"
        onClick={() => step(-1)}
      />
      <TextField
        label={`Posición ${formatCount(position)} de ${formatCount(lastPosition)}`}
        type="range"
        min={1}
        max={lastPosition}
        value={position}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <Button
        variant="secondary"
        icon={ChevronRight}
        aria-label="Evento siguiente"
        onClick={() => step(1)}
      />
    </div>
  );
}
