import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { useWorkspace } from '@/shared/session/workspace';
import { Figures } from '@/shared/ui/data/Figures';
import { Columns } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { branchName } from './branchNames';
import { tellPrevious } from './change';
import styles from './Insights.module.css';

type Row = Insights['branches'][number];

const NO_ACTIVITY = {
  visits: 0,
  stamps: 0,
  rewards: 0,
  previousVisits: 0,
  previousStamps: 0,
  previousRewards: 0,
};

export function BranchComparison({ active }: { active: Row[] }): ReactNode {
  const { branches } = useWorkspace().business;
  if (branches.length === 0) return null;
  // An open branch where nothing happened is news too.
  const idle = branches.filter(({ id, isOpen }) => isOpen && !active.some((row) => row.id === id));
  const rows: Row[] = [...active, ...idle.map(({ id }) => ({ id, ...NO_ACTIVITY }))];
  if (rows.length === 0) return null;
  return (
    <Panel title="Tus sucursales" description="De la más visitada a la menos.">
      <Columns>
        {rows
          .sort((a, b) => b.visits - a.visits)
          .map((row) => (
            <BranchFigures key={row.id} name={branchName(branches, row.id)} row={row} />
          ))}
      </Columns>
    </Panel>
  );
}

function BranchFigures({ name, row }: { name: string; row: Row }): ReactNode {
  return (
    <article className={styles.branch} aria-label={name}>
      <h3>{name}</h3>
      <Figures
        figures={{ Visitas: row.visits, Sellos: row.stamps, Canjes: row.rewards }}
        notes={{
          Visitas: tellPrevious(row.visits, row.previousVisits),
          Sellos: tellPrevious(row.stamps, row.previousStamps),
          Canjes: tellPrevious(row.rewards, row.previousRewards),
        }}
      />
    </article>
  );
}
