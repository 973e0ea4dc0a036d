import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './Button';
import styles from './RowAction.module.css';

export function RowActions({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.actions}>{children}</div>;
}

interface RowActionProps {
  icon: LucideIcon;
  text: string;
  /** The text with the row's name, for whoever meets the button alone. */
  label: string;
  children: (close: () => void) => ReactNode;
}

/** A row's button, and the dialog that it opens. */
export function RowAction({ icon, text, label, children }: RowActionProps): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={icon}
        aria-label={label}
        aria-haspopup="dialog"
        onClick={() => setIsOpen(true)}
      >
        {text}
      </Button>
      {isOpen && children(() => setIsOpen(false))}
    </>
  );
}
