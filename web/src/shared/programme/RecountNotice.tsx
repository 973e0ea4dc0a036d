import type { ReactNode } from 'react';
import type { Program } from '../api/types';
import { Notice } from '../ui/feedback/Notice';
import { isAsleep } from './rules';

type Card = Pick<Program, 'stampsPerReward' | 'milestones'>;

/** Warns of a change that makes the cards forget which milestones they were given. */
export function RecountNotice({ saved, draft }: { saved: Card; draft: Card }): ReactNode {
  if (!givesGifts(saved) || !givesGifts(draft) || countsOf(saved) === countsOf(draft)) return null;
  return (
    <Notice tone="alert">
      Al cambiar la meta o el sello de un regalo, la cuenta empieza de nuevo desde los sellos que
      tiene cada quien: alguien que ya ganó un regalo podría ganarlo otra vez.
    </Notice>
  );
}

function givesGifts({ stampsPerReward, milestones }: Card): boolean {
  return milestones.some((each) => !isAsleep(each, stampsPerReward));
}

function countsOf({ stampsPerReward, milestones }: Card): string {
  return `${stampsPerReward} ${milestones.map(({ stamps }) => stamps).sort()}`;
}
