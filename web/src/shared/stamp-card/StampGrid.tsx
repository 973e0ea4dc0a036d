import { Gift } from 'lucide-react';
import type { ReactNode } from 'react';
import { columnsFor, slotNumbers } from './progress';
import styles from './StampGrid.module.css';

/** No hand stamps straight twice. Fixed angles keep a card looking the same on every visit. */
const TILTS_DEG = [-12, 7, -4, 15, -9, 4, -16, 10, -6, 13, 2];
const STAGGER_MS = 45;

export function StampGrid({ filled, goal }: { filled: number; goal: number }): ReactNode {
  return (
    <div
      className={styles.grid}
      style={{
        gridTemplateColumns: `repeat(var(--card-columns, ${columnsFor(goal)}), minmax(0, 5rem))`,
      }}
      role="img"
      aria-label={`${filled} de ${goal} sellos`}
    >
      {slotNumbers(goal).map((slot) =>
        slot <= filled ? (
          <span key={slot} className={styles.filled} data-slot="filled">
            <InkStamp slot={slot} />
          </span>
        ) : (
          <span key={slot} className={styles.empty} data-slot="empty">
            {slot === goal ? <Gift size="42%" /> : slot}
          </span>
        ),
      )}
    </div>
  );
}

export function InkStamp({ slot }: { slot: number }): ReactNode {
  return (
    <svg
      className={styles.stamp}
      viewBox="0 0 48 48"
      aria-hidden="true"
      style={{
        transform: `rotate(${TILTS_DEG[slot % TILTS_DEG.length]}deg)`,
        animationDelay: `${slot * STAGGER_MS}ms`,
      }}
    >
      <g fill="none" stroke="currentColor">
        <circle cx="24" cy="24" r="21.5" strokeWidth="2.8" />
        <circle
          cx="24"
          cy="24"
          r="16.8"
          strokeWidth="1.7"
          strokeLinecap="round"
          strokeDasharray="0 1"
          pathLength="26"
        />
      </g>
      <path
        fill="currentColor"
        d="M24 35c-8-5.5-11-9.4-11-13.500a6 6 0 0 1 11-3.3 6 6 0 0 1 11 3.300c0 4.1-3 8-11 13.500Z"
      />
    </svg>
  );
}
