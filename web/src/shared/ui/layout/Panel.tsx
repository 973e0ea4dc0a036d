import { clsx } from 'clsx';
import { type ReactNode, useId } from 'react';
import { Note } from './Layout';
import styles from './Panel.module.css';

interface PanelProps {
  title?: string;
  description?: string;
  action?: ReactNode;
  tone?: 'plain' | 'danger';
  children: ReactNode;
}

export function Panel({
  title,
  description,
  action,
  tone = 'plain',
  children,
}: PanelProps): ReactNode {
  const titleId = useId();
  return (
    <section className={clsx(styles.panel, styles[tone])} aria-labelledby={title && titleId}>
      {title && (
        <div className={styles.heading}>
          <div>
            <h2 id={titleId}>{title}</h2>
            {description && <Note>{description}</Note>}
          </div>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}
