import type { ReactNode } from 'react';
import { Badge } from '../ui/feedback/Notice';
import { dotsPerLine, slotNumbers } from './progress';
import styles from './StampCount.module.css';

interface StampCountProps {
  stamps: number;
  rewardsReady: number;
  goal: number;
}

/** A card in miniature, for lists. */
export function StampCount({ stamps, rewardsReady, goal }: StampCountProps): ReactNode {
  return (
    <div className={styles.count} data-ready={rewardsReady > 0}>
      <span
        className={styles.dots}
        style={{ gridTemplateColumns: `repeat(${dotsPerLine(goal)}, auto)` }}
      >
        {slotNumbers(goal).map((slot) => (
          <span key={slot} data-filled={slot <= stamps} />
        ))}
      </span>
      <span className={styles.reading}>
        <strong>{stamps}</strong> {stamps > goal ? 'sellos' : `de ${goal}`}
      </span>
      {rewardsReady > 1 && <Badge tone="success">{rewardsReady} recompensas</Badge>}
    </div>
  );
}
