import { type ReactNode, useId } from 'react';
import styles from './PapelPicado.module.css';

const FLAG_WIDTH = 68;
const FLAG_COLORS = ['#e0317c', '#ffb627', '#1aa39a', '#f2682a', '#7b4bc4'];
const FLAG_OUTLINE = 'M4 0h60v46l-6 7-6-7-6 7-6-7-6 7-6-7-6 7-6-7-6 7-6-7Z';
const BORDER_CUTS = [13, 55]
  .flatMap((x) => [11, 23, 35].map((y) => `M${x} ${y - 3}l3 3-3 3-3-3Z`))
  .join('');
const HEART_CUT = 'M34 34c-8-5-11-9-11-13a5.8 5.8 0 0 1 11-3 5.8 5.8 0 0 1 11 3c0 4-3 8-11 13Z';
const FLOWER_CUT =
  'M34 22c-7-6-3-12 0-13 3 1 7 7 0 13Zm0 2c7 6 3 12 0 13-3-1-7-7 0-13Zm1-1c6-7 12-3 13 0-1 3-7 7-13 0Zm-2 0c-6 7-12 3-13 0 1-3 7-7 13 0Z';

/** A string of cut-paper flags across the full width. */
export function PapelPicado(): ReactNode {
  const patternId = useId();
  return (
    <svg className={styles.flags} aria-hidden="true">
      <pattern
        id={patternId}
        x="50%"
        width={FLAG_WIDTH * FLAG_COLORS.length}
        height="54"
        patternUnits="userSpaceOnUse"
      >
        {FLAG_COLORS.map((color, index) => (
          <path
            key={color}
            d={FLAG_OUTLINE + BORDER_CUTS + (index % 2 ? FLOWER_CUT : HEART_CUT)}
            fill={color}
            fillRule="evenodd"
            transform={`translate(${index * FLAG_WIDTH})`}
          />
        ))}
      </pattern>
      <rect width="100%" height="100%" fill={`url(#${patternId})`} />
    </svg>
  );
}
