import type { ReactNode } from 'react';
import { RecountNotice } from '@/shared/programme/RecountNotice';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Panel } from '@/shared/ui/layout/Panel';
import { unpackMilestones } from './draft';
import { NumberSelect } from './NumberSelect';
import styles from './Programme.module.css';
import { nameOrBlank, RULE_NAMES, type RuleProps } from './Rule';

const GOALS = [3, 30] as const;
const SAMPLE_STAMPS = 2;

/** The card as the draft would draw it, with its goal and the rules that show on it. */
export function GoalPanel({ form, children }: RuleProps & { children: ReactNode }): ReactNode {
  const { cardSettings, program } = useWorkspace().business;
  const { stampsPerReward } = form.values;
  const milestones = unpackMilestones(form.values.milestones)
    .map(({ stamps, reward }) => ({ stamps, reward: nameOrBlank(reward) }))
    .sort((a, b) => a.stamps - b.stamps);
  return (
    <Panel title="Tu tarjeta">
      <div className={styles.preview}>
        <StampCard
          design={{ ...cardSettings, stampsPerReward }}
          stamps={SAMPLE_STAMPS}
          milestones={milestones}
        />
      </div>
      <NumberSelect
        label={RULE_NAMES.stampsPerReward}
        hint="Cambiarlo no le quita sellos a nadie."
        range={GOALS}
        value={stampsPerReward}
        onChange={(goal) => form.change({ stampsPerReward: goal })}
      />
      {children}
      <RecountNotice saved={program} draft={{ stampsPerReward, milestones }} />
    </Panel>
  );
}
