import type { ReactNode } from 'react';
import { formatCount } from '../format/text';
import styles from './Figures.module.css';

/** A few headline numbers, keyed by their labels. */
export function Figures({ figures }: { figures: Record<string, number> }): ReactNode {
  return (
    <dl className={styles.figures}>
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{formatCount(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
