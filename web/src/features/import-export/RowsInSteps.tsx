import { type ReactNode, useState } from 'react';
import { Button } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';

const ROWS_AT_A_TIME = 50;

interface RowsInStepsProps<Item> {
  label: string;
  items: Item[];
  describe: (item: Item) => [title: string, detail?: string];
}

/** A list that can be as long as the file. */
export function RowsInSteps<Item>({ label, items, describe }: RowsInStepsProps<Item>): ReactNode {
  const [shownCount, setShownCount] = useState(ROWS_AT_A_TIME);
  return (
    <>
      <Rows label={label}>
        {items
          .slice(0, shownCount)
          .map(describe)
          .map(([title, detail], place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a row can be listed twice, and holds no state
            <li key={place}>
              <Entry title={title}>{detail}</Entry>
            </li>
          ))}
      </Rows>
      {shownCount < items.length && (
        <Button variant="secondary" onClick={() => setShownCount(shownCount + ROWS_AT_A_TIME)}>
          Ver más
        </Button>
      )}
    </>
  );
}
