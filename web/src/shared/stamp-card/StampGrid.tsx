import { Gift } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { countOf } from '../format/text';
import type { Milestone, StampDesign } from './design';
import { InkStamp } from './InkStamp';
import { columnsFor, slotNumbers } from './progress';
import styles from './StampGrid.module.css';

/** No hand stamps straight twice. Fixed angles keep a card looking the same on every visit. */
const TILTS_DEG = [-12, 7, -4, 15, -9, 4, -16, 10, -6, 13, 2];
const STAGGER_MS = 45;

interface StampGridProps {
  filled: number;
  goal: number;
  stamp?: StampDesign;
  /** One at or above the goal gives nothing, and is not drawn. */
  milestones?: readonly Milestone[];
}

export function StampGrid({ filled, goal, stamp, milestones = [] }: StampGridProps): ReactNode {
  const drawn = milestones.filter(({ stamps }) => stamps < goal);
  return (
    <>
      <div
        className={styles.grid}
        style={{
          gridTemplateColumns: `repeat(var(--card-columns, ${columnsFor(goal)}), minmax(0, 5rem))`,
        }}
        role="img"
        aria-label={`${filled} de ${goal} sellos`}
      >
        {slotNumbers(goal).map((slot) => {
          const state = slot <= filled ? 'filled' : 'empty';
          const hasGift = drawn.some(({ stamps }) => stamps === slot);
          const placeholder = slot === goal ? <Gift size="42%" /> : slot;
          return (
            <span key={slot} className={styles[state]} data-slot={state} data-milestone={hasGift}>
              {state === 'filled' ? <InkStamp design={stamp} style={pressOf(slot)} /> : placeholder}
              {hasGift && <GiftMark />}
            </span>
          );
        })}
      </div>
      {drawn.length > 0 && <MilestoneKey milestones={drawn} />}
    </>
  );
}

/** A slot is too small for a reward's name, so the names go under the grid. */
function MilestoneKey({ milestones }: { milestones: Milestone[] }): ReactNode {
  return (
    <ul className={styles.key} aria-label="Regalos en el camino">
      {milestones.map(({ stamps, reward }) => (
        <li key={stamps}>
          <GiftMark />
          <span>
            Con {countOf(stamps, 'sello')}: <strong>{reward}</strong>
          </span>
        </li>
      ))}
    </ul>
  );
}

function GiftMark(): ReactNode {
  return (
    <span className={styles.gift}>
      <Gift size="62%" strokeWidth={2.25} />
    </span>
  );
}

function pressOf(slot: number): CSSProperties {
  return {
    transform: `rotate(${TILTS_DEG[slot % TILTS_DEG.length]}deg)`,
    animationDelay: `${slot * STAGGER_MS}ms`,
  };
}
