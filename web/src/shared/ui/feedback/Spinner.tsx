import type { ReactNode } from 'react';
import styles from './Spinner.module.css';

export function Spinner(): ReactNode {
  return (
    <div className={styles.spinner} role="status">
      <span className="visually-hidden">Cargando...</span>
    </div>
  );
}
