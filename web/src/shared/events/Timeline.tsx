import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EventType } from '../api/types';
import styles from './Timeline.module.css';

export function Timeline({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ol className={styles.timeline} aria-label={label}>
      {children}
    </ol>
  );
}

interface TimelineItemProps {
  icon: LucideIcon;
  tone: 'stamp' | 'reward' | 'plain';
  aside?: ReactNode;
  children: ReactNode;
}

export function TimelineItem({ icon: Icon, tone, aside, children }: TimelineItemProps): ReactNode {
  return (
    <li className={styles.item}>
      <span className={styles.mark} data-tone={tone}>
        <Icon size={18} />
      </span>
      <div>{children}</div>
      {aside && <div className={styles.aside}>{aside}</div>}
    </li>
  );
}

export function toneOf(eventType: EventType): TimelineItemProps['tone'] {
  if (eventType === 'StampsAdded') return 'stamp';
  return ['RewardRedeemed', 'GiftGranted', 'GiftRedeemed'].includes(eventType) ? 'reward' : 'plain';
}
