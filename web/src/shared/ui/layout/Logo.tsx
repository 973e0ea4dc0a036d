import type { ReactNode } from 'react';
import styles from './Logo.module.css';

export function Logo(): ReactNode {
  return (
    <span className={styles.logo}>
      <img src="/favicon.svg" alt="" width={32} height={32} />
      Lealtad
    </span>
  );
}
