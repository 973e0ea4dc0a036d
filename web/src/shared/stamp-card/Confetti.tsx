import type { CSSProperties, ReactNode } from 'react';
import styles from './Confetti.module.css';

const PIECE_COUNT = 28;
const GOLDEN_ANGLE_DEG = 137.5;

/** Golden-angle steps scatter the pieces evenly without looking regular. */
const PIECES = Array.from({ length: PIECE_COUNT }, (_, index) => ({
  '--angle': `${index * GOLDEN_ANGLE_DEG}deg`,
  '--reach': `${5 + (index % 7) * 1.4}rem`,
}));

/** One burst of paper over its positioned parent. */
export function Confetti(): ReactNode {
  return (
    <div className={styles.confetti} aria-hidden="true">
      {PIECES.map((piece) => (
        <span key={piece['--angle']} style={piece as CSSProperties} />
      ))}
    </div>
  );
}
