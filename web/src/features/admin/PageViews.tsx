import type { ReactNode } from 'react';
import type { Overview } from '@/shared/api/types';
import { formatDay } from '@/shared/format/dates';
import { countOf, formatCount } from '@/shared/format/text';
import { BarChart } from '@/shared/ui/data/BarChart';
import { Meter } from '@/shared/ui/data/Meter';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { fillDays } from './fillDays';
import styles from './PageViews.module.css';

export function PageViews({ days, routes, daily }: Overview['pageViews']): ReactNode {
  const total = routes.reduce((sum, { views }) => sum + views, 0);
  const bars = fillDays(daily, days).map(({ day, views }) => ({
    label: formatDay(day),
    value: views,
  }));

  return (
    <Panel
      title="Páginas vistas"
      description={`${countOf(total, 'vista')} en los últimos ${days} días.`}
    >
      {total === 0 ? (
        <Note>Aparecerán aquí en cuanto alguien abra el sitio.</Note>
      ) : (
        <>
          <BarChart title="Vistas por día" bars={bars} />
          <div className={styles.routes}>
            {routes.map(({ route, views }) => (
              <Meter
                key={route}
                label={route}
                reading={formatCount(views)}
                percent={(100 * views) / total}
              />
            ))}
          </div>
        </>
      )}
    </Panel>
  );
}
