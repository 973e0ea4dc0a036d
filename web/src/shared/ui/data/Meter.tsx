import type { ReactNode } from 'react';
import styles from './Meter.module.css';

interface MeterProps {
  label: string;
  reading: string;
  percent: number;
}

/** A labelled bar. The reading says in words all that the bar draws. */
export function Meter({ label, reading, percent }: MeterProps): ReactNode {
  return (
    <div className={styles.meter}>
      <span className={styles.label}>{label}</span>{' '}
      <span className={styles.reading}>{reading}</span>
      <span className={styles.track}>
        <span className={styles.bar} style={{ width: `${Math.min(percent, 100)}%` }} />
      </span>
    </div>
  );
}
