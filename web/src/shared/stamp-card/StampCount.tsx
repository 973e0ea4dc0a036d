import type { ReactNode } from 'react';
import { Badge } from '../ui/Notice';
import { dotsPerLine, progressOf, slotNumbers } from './progress';
import styles from './StampCount.module.css';

/** A card in miniature, for lists. */
export function StampCount({ stamps, goal }: { stamps: number; goal: number }): ReactNode {
  const { filledSlots, rewardsReady } = progressOf(stamps, goal);
  return (
    <div className={styles.count} data-ready={rewardsReady > 0}>
      <span
        className={styles.dots}
        style={{ gridTemplateColumns: `repeat(${dotsPerLine(goal)}, auto)` }}
      >
        {slotNumbers(goal).map((slot) => (
          <span key={slot} data-filled={slot <= filledSlots} />
        ))}
      </span>
      <span className={styles.reading}>
        <strong>{stamps}</strong> {stamps > goal ? 'sellos' : `de ${goal}`}
      </span>
      {rewardsReady > 1 && <Badge tone="success">{rewardsReady} recompensas</Badge>}
    </div>
  );
}
