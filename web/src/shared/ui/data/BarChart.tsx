import { type ReactNode, useState } from 'react';
import { formatCount } from '../../format/text';
import styles from './BarChart.module.css';

export interface Bar {
  label: string;
  value: number;
}

/** Up to this many bars each have room for a label; more are labelled at the ends and the middle. */
const LABELLED_BARS = 7;

/** Reads out the tallest bar, or whichever is pointed at or touched. */
export function BarChart({ title, bars }: { title: string; bars: Bar[] }): ReactNode {
  const [pointedLabel, setPointedLabel] = useState<string>();
  const peak = Math.max(...bars.map(({ value }) => value));
  const pointed = bars.find(({ label }) => label === pointedLabel);
  const read = pointed ?? bars.find(({ value }) => value === peak);
  const hasRoom = bars.length <= LABELLED_BARS;
  const ticks = hasRoom
    ? bars
    : [bars[0], bars[Math.floor(bars.length / 2)], bars[bars.length - 1]];

  return (
    <div className={styles.chart} data-labelled={hasRoom}>
      <p className={styles.reading} aria-hidden="true">
        {peak === 0 ? (
          'Nada en este periodo.'
        ) : (
          <>
            {pointed ? read?.label : `Máximo (${read?.label})`}:{' '}
            <strong>{formatCount(read?.value ?? 0)}</strong>
          </>
        )}
      </p>
      <ol className={styles.bars} aria-label={title}>
        {bars.map((bar) => (
          <li
            key={bar.label}
            data-read={bar === read && peak > 0}
            onPointerEnter={() => setPointedLabel(bar.label)}
          >
            <span
              className={styles.bar}
              style={{ height: `${(100 * bar.value) / (peak || 1)}%` }}
            />
            <span className="visually-hidden">
              {bar.label}: {bar.value}
            </span>
          </li>
        ))}
      </ol>
      <p className={styles.ticks} aria-hidden="true">
        {ticks.map((bar) => (
          <span key={bar?.label}>{bar?.label}</span>
        ))}
      </p>
    </div>
  );
}
