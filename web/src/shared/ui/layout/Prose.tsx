import type { ReactNode } from 'react';
import styles from './Prose.module.css';

/** Running text: headings, paragraphs and lists at a width made for reading. */
export function Prose({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.prose}>{children}</div>;
}
