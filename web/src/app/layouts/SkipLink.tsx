import type { ReactNode } from 'react';
import styles from './SkipLink.module.css';

/** A button rather than a link to #main, because the fragment may hold an invitation's code. */
export function SkipLink(): ReactNode {
  return (
    <button
      type="button"
      className={styles.skip}
      onClick={() => document.querySelector('main')?.focus()}
    >
      Saltar al contenido
    </button>
  );
}
