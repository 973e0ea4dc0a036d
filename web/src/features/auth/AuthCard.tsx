import type { ReactNode } from 'react';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './AuthCard.module.css';

interface AuthCardProps {
  title: string;
  description?: string;
  footer?: ReactNode;
  /** Shown beside the form where there is room. */
  illustration?: ReactNode;
  children: ReactNode;
}

export function AuthCard({
  title,
  description,
  footer,
  illustration,
  children,
}: AuthCardProps): ReactNode {
  return (
    <div className={styles.page}>
      <div className={styles.card}>
        <Panel>
          <PageHeader title={title} description={description} />
          {children}
        </Panel>
        {footer && <p className={styles.footer}>{footer}</p>}
      </div>
      {illustration && <div className={styles.illustration}>{illustration}</div>}
    </div>
  );
}
