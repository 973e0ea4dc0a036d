import type { ReactNode } from 'react';
import { Notice } from '../ui/feedback/Notice';
import { DEFAULT_REWARD } from './design';

interface DefaultRewardNoticeProps {
  reward: string;
  /** What to do about it from this page. */
  children: ReactNode;
}

/** Says nothing once the owner has named a reward. */
export function DefaultRewardNotice({ reward, children }: DefaultRewardNoticeProps): ReactNode {
  if (reward !== DEFAULT_REWARD) return null;
  return (
    <Notice tone="alert">
      <strong>Tu tarjeta aún dice «{DEFAULT_REWARD}».</strong>
      <p>{children}</p>
    </Notice>
  );
}
