import { type KeyboardEvent, type ReactNode, useId } from 'react';
import styles from './Tabs.module.css';

interface TabsProps<Tab extends string> {
  label: string;
  tabs: readonly Tab[];
  selected: Tab;
  onSelect: (tab: Tab) => void;
  children: ReactNode;
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Tabs named by their labels. The children are the selected tab's content. */
export function Tabs<Tab extends string>({
  label,
  tabs,
  selected,
  onSelect,
  children,
}: TabsProps<Tab>): ReactNode {
  const id = useId();
  const selectedIndex = tabs.indexOf(selected);

  function moveWithArrows(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    const index = (selectedIndex + step + tabs.length) % tabs.length;
    onSelect(tabs[index] ?? selected);
    document.getElementById(`${id}-${index}`)?.focus();
  }

  return (
    <div className={styles.tabs}>
      <div role="tablist" aria-label={label} className={styles.list}>
        {tabs.map((tab, index) => (
          <button
            key={tab}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={tab === selected}
            aria-controls={`${id}-panel`}
            tabIndex={tab === selected ? 0 : -1}
            onClick={() => onSelect(tab)}
            onKeyDown={moveWithArrows}
          >
            {tab}
          </button>
        ))}
      </div>
      <div id={`${id}-panel`} role="tabpanel" aria-labelledby={`${id}-${selectedIndex}`}>
        {children}
      </div>
    </div>
  );
}
