import type { ReactNode } from 'react';
import type { Remote } from '../../store/remote';
import { Rows } from '../data/Rows';
import { Note } from '../layout/Layout';
import { Loaded } from './Loaded';

interface LoadedRowsProps<Item> {
  label: string;
  remote: Remote<{ items: Item[] }>;
  errorMessage: string;
  emptyMessage: string;
  onRetry: () => Promise<unknown>;
  children: (item: Item) => ReactNode;
}

/** A panel's list in each of its states: loading, failed, empty, or a row for each item. */
export function LoadedRows<Item>({
  label,
  emptyMessage,
  children,
  ...loading
}: LoadedRowsProps<Item>): ReactNode {
  return (
    <Loaded {...loading}>
      {({ items }) =>
        items.length === 0 ? (
          <Note>{emptyMessage}</Note>
        ) : (
          <Rows label={label}>{items.map(children)}</Rows>
        )
      }
    </Loaded>
  );
}
