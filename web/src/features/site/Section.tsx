import type { ReactNode } from 'react';
import styles from './Section.module.css';

interface SectionProps {
  title: string;
  lead?: string;
  /** Makes the title the page's main heading. */
  isPage?: boolean;
  children: ReactNode;
}

export function Section({ title, lead, isPage, children }: SectionProps): ReactNode {
  const Title = isPage ? 'h1' : 'h2';
  return (
    <section className={styles.section}>
      <div className={styles.heading}>
        <Title>{title}</Title>
        {lead && <p>{lead}</p>}
      </div>
      {children}
    </section>
  );
}
