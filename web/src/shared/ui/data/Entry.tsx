import type { ReactNode } from 'react';
import styles from './Entry.module.css';

/** A name with a quieter line under it, for tables and lists. */
export function Entry({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.entry}>
      <strong>{title}</strong> <span>{children}</span>
    </div>
  );
}
