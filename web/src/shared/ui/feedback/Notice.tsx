import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../api/failure';
import styles from './Notice.module.css';

export type Tone = 'success' | 'error' | 'alert' | 'info';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  success: CircleCheck,
  error: CircleAlert,
  alert: TriangleAlert,
  info: Info,
};

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={clsx(styles.notice, styles[tone])} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon size={20} />
      <div>{children}</div>
    </div>
  );
}

export function FailureNotice({ failure }: { failure: Failure }): ReactNode {
  return (
    <Notice tone="error">
      <p>{failure.message}</p>
      {failure.cause && <p>{failure.cause}</p>}
    </Notice>
  );
}

export function Badge({
  tone = 'info',
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return <span className={clsx(styles.badge, styles[tone])}>{children}</span>;
}
