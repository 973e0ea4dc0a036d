import type { ReactNode } from 'react';
import type { Overview } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import { Note } from '@/shared/ui/Layout';
import { Meter } from '@/shared/ui/Meter';
import { Panel } from '@/shared/ui/Panel';
import { fillDays } from './fillDays';
import styles from './PageViews.module.css';

export function PageViews({ days, routes, daily }: Overview['pageViews']): ReactNode {
  const total = routes.reduce((sum, { views }) => sum + views, 0);
  const series = fillDays(daily, days);
  const peak = Math.max(...series.map(({ views }) => views));

  return (
    <Panel
      title="Páginas vistas"
      description={`${countOf(total, 'vista')} en los últimos ${days} días.`}
    >
      {total === 0 ? (
        <Note>Aparecerán aquí en cuanto alguien abra el sitio.</Note>
      ) : (
        <>
          <div>
            <ol className={styles.chart} aria-label="Vistas por día">
              {series.map(({ day, views }) => (
                <li
                  key={day}
                  title={`${day}: ${countOf(views, 'vista')}`}
                  style={{ height: `${(100 * views) / peak}%` }}
                >
                  <span className="visually-hidden">
                    {day}: {views}
                  </span>
                </li>
              ))}
            </ol>
            <Note>Por día. El mejor tuvo {countOf(peak, 'vista')}.</Note>
          </div>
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
