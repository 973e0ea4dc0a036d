import type { ReactNode } from 'react';
import styles from './Rows.module.css';

/** A list in a panel. Each `<li>` holds what it is about, then its actions. */
export function Rows({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <ul className={styles.rows} aria-label={label}>
      {children}
    </ul>
  );
}
