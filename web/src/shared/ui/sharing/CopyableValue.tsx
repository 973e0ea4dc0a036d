import { type ReactNode, useId } from 'react';
import styles from './CopyableValue.module.css';
import { CopyButton } from './CopyButton';

interface CopyableValueProps {
  label: string;
  value: string;
  copyLabel: string;
}

/** Something to paste into another program, shown whole. */
export function CopyableValue({ label, value, copyLabel }: CopyableValueProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.copyable}>
      <div>
        <label htmlFor={id}>{label}</label>
        <output id={id}>{value}</output>
      </div>
      <CopyButton text={value} label={copyLabel} successMessage="Se copió al portapapeles." />
    </div>
  );
}
