import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import styles from './Programme.module.css';
import { Sentence } from './Rule';

interface RuleListProps<Item> {
  /** What one item is called: "regalo". */
  noun: string;
  items: Item[];
  most: number;
  /** What the server said of the whole list. */
  refusal: string | undefined;
  tell: (item: Item) => string;
  makeItem: () => Item;
  onChange: (items: Item[]) => void;
  children: (item: Item, change: (changes: Partial<Item>) => void) => ReactNode;
}

/** A rule that can be had several times: each one's sentence and fields, and a way to add another. */
export function RuleList<Item>(props: RuleListProps<Item>): ReactNode {
  const { noun, items, most, refusal, tell, makeItem, onChange, children } = props;
  return (
    <>
      {items.map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: every part of an item is edited in place
        <fieldset key={index} className={styles.item} aria-label={`${noun} ${index + 1}`}>
          <div className={styles.ruleHeading}>
            <Sentence>{tell(item)}</Sentence>
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Quitar el ${noun} ${index + 1}`}
              onClick={() => onChange(items.filter((each) => each !== item))}
            />
          </div>
          {children(item, (changes) =>
            onChange(items.map((each) => (each === item ? { ...item, ...changes } : each))),
          )}
        </fieldset>
      ))}
      {refusal && <Notice tone="error">{refusal}</Notice>}
      {items.length < most && (
        <Actions>
          <Button variant="secondary" icon={Plus} onClick={() => onChange([...items, makeItem()])}>
            Otro {noun}
          </Button>
        </Actions>
      )}
    </>
  );
}
