import type { ReactNode } from 'react';
import { formatCount } from '../../format/text';
import styles from './Figures.module.css';

interface FiguresProps {
  figures: Record<string, number>;
  /** A quieter line under a number, by its label. */
  notes?: Record<string, string>;
}

/** A few headline numbers, keyed by their labels. */
export function Figures({ figures, notes }: FiguresProps): ReactNode {
  return (
    <dl className={styles.figures}>
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{formatCount(value)}</dd>
          {notes?.[label] && <dd>{notes[label]}</dd>}
        </div>
      ))}
    </dl>
  );
}
