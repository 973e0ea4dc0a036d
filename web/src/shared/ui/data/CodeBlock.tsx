import type { ReactNode } from 'react';
import styles from './CodeBlock.module.css';

/** Code or JSON. It wraps, so that a phone shows all of it. */
export function CodeBlock({ children }: { children: string }): ReactNode {
  return <pre className={styles.code}>{children}</pre>;
}
