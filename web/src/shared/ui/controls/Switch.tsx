import type { ReactNode } from 'react';
import styles from './Switch.module.css';

interface SwitchProps {
  label: string;
  stateLabel: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, stateLabel, isOn, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className={styles.switch}
      aria-checked={isOn}
      aria-label={`${label}: ${stateLabel}`}
      onClick={() => onChange(!isOn)}
    >
      {stateLabel}
      <span className={styles.track} />
    </button>
  );
}
