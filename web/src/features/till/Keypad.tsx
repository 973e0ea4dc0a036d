import { Delete, X } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './TillPage.module.css';

interface KeypadProps {
  clearLabel: string;
  deleteLabel: string;
  /** Whether another pad has taken its place. */
  isAside?: boolean;
  onDigit: (digit: string) => void;
  onClear: () => void;
  onDelete: () => void;
}

export function Keypad({
  clearLabel,
  deleteLabel,
  isAside,
  onDigit,
  onClear,
  onDelete,
}: KeypadProps): ReactNode {
  const digitKey = (digit: string): ReactNode => (
    <button key={digit} type="button" onClick={() => onDigit(digit)}>
      {digit}
    </button>
  );
  return (
    <div className={styles.pad} data-repeatable data-aside={isAside}>
      {[...'123456789'].map(digitKey)}
      <button type="button" aria-label={clearLabel} onClick={onClear}>
        <X />
      </button>
      {digitKey('0')}
      <button type="button" aria-label={deleteLabel} onClick={onDelete}>
        <Delete />
      </button>
    </div>
  );
}
