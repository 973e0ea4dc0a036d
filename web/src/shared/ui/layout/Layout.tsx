import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import styles from './Layout.module.css';

interface Children {
  children: ReactNode;
}

/** Children one above the other, evenly spaced. */
export function Stack({
  gap = 'regular',
  children,
}: Children & { gap?: 'regular' | 'wide' }): ReactNode {
  return <div className={clsx(styles.stack, styles[gap])}>{children}</div>;
}

/** Buttons in a row; on a phone they share the full width. */
export function Actions({ children }: Children): ReactNode {
  return <div className={styles.actions}>{children}</div>;
}

/** Two columns on a wide screen, one on a phone. */
export function Columns({ children }: Children): ReactNode {
  return <div className={styles.columns}>{children}</div>;
}

/** Content with a card beside it on a wide screen, and above it on a phone. */
export function WithAside({ aside, children }: Children & { aside: ReactNode }): ReactNode {
  return (
    <div className={styles.withAside}>
      <div className={clsx(styles.stack, styles.wide, styles.aside)}>{aside}</div>
      <div className={clsx(styles.stack, styles.wide)}>{children}</div>
    </div>
  );
}

/** A page that is a single form, kept to a comfortable width. */
export function Narrow({ children }: Children): ReactNode {
  return <div className={clsx(styles.stack, styles.wide, styles.narrow)}>{children}</div>;
}

export function Note({ children }: Children): ReactNode {
  return <p className={styles.note}>{children}</p>;
}
