import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import styles from './PageHeader.module.css';

interface PageHeaderProps {
  title: string;
  description?: string;
  action?: ReactNode;
}

export function PageHeader({ title, description, action }: PageHeaderProps): ReactNode {
  return (
    <div className={styles.header}>
      <h1>{title}</h1>
      {action}
      {description && <p>{description}</p>}
    </div>
  );
}

export function BackLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={styles.back}>
      <ArrowLeft size={18} />
      {children}
    </Link>
  );
}
