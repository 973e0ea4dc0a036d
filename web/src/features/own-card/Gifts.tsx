import { Gift } from 'lucide-react';
import type { ReactNode } from 'react';
import { occasionOf } from '@/shared/customers/gifts';
import { formatDate } from '@/shared/format/dates';
import type { CardDetails } from '@/shared/kept-card/keptCard';
import { Entry } from '@/shared/ui/data/Entry';
import styles from './OwnCard.module.css';
import { Topic } from './Topic';

export function Gifts({ gifts }: { gifts: NonNullable<CardDetails['gifts']> }): ReactNode {
  if (gifts.length === 0) return null;
  return (
    <Topic icon={Gift} title="Tus regalos">
      <ul className={styles.list} aria-label="Tus regalos">
        {gifts.map(({ id, kind, reward, expiresOn }) => (
          <li key={id}>
            <Entry title={reward}>
              {kind === 'milestone' ? 'Regalo por tus sellos' : occasionOf({ kind })}
              {expiresOn && `, hasta el ${formatDate(expiresOn)}`}
            </Entry>
          </li>
        ))}
      </ul>
    </Topic>
  );
}
