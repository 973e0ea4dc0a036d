import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './EmptyState.module.css';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description?: string;
  /** Makes the title the page's main heading, when the state is all that the page shows. */
  isPage?: boolean;
  children?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  isPage,
  children,
}: EmptyStateProps): ReactNode {
  const Title = isPage ? 'h1' : 'p';
  return (
    <div className={styles.empty}>
      <span className={styles.seal}>
        <Icon size={28} />
      </span>
      <Title className={styles.title}>{title}</Title>
      {description && <p className={styles.description}>{description}</p>}
      {children}
    </div>
  );
}
