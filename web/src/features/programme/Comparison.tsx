import type { ReactNode } from 'react';
import type { Simulation } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import styles from './Comparison.module.css';

const FIGURES = [
  { name: 'stamps', label: 'Sellos dados', singular: 'sello', plural: 'sellos' },
  {
    name: 'rewards',
    label: 'Tarjetas llenas',
    singular: 'tarjeta llena',
    plural: 'tarjetas llenas',
  },
  { name: 'gifts', label: 'Regalos', singular: 'regalo', plural: 'regalos' },
  {
    name: 'expired',
    label: 'Sellos vencidos',
    singular: 'sello vencido',
    plural: 'sellos vencidos',
  },
] as const;

interface ComparisonProps {
  /** Missing while it is worked out. The table keeps its place, with no figures. */
  simulation: Simulation | undefined;
  isEdited: boolean;
}

export function Comparison({ simulation, isEdited }: ComparisonProps): ReactNode {
  return (
    <table className={styles.comparison} aria-busy={!simulation}>
      <caption className="visually-hidden">Resultado de la prueba</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">Reglas de hoy</th>
          {isEdited && <th scope="col">Con tus cambios</th>}
        </tr>
      </thead>
      <tbody>
        {FIGURES.map(({ name, label }) => (
          <tr key={name}>
            <th scope="row">{label}</th>
            <td>{simulation ? formatCount(simulation.current[name]) : '…'}</td>
            {isEdited && (
              <td>
                {simulation ? (
                  <Changed from={simulation.current[name]} to={simulation.draft[name]} />
                ) : (
                  '…'
                )}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Changed({ from, to }: { from: number; to: number }): ReactNode {
  const difference = `${to > from ? '+' : '−'}${formatCount(Math.abs(to - from))}`;
  return (
    <>
      <strong>{formatCount(to)}</strong>{' '}
      <small data-changed={to !== from}>{to === from ? 'igual' : difference}</small>
    </>
  );
}

/** "habría habido 40 sellos más y 1 regalo menos". */
export function tellDifferences({ current, draft }: Simulation): string {
  const parts = FIGURES.flatMap(({ name, singular, plural }) => {
    const change = draft[name] - current[name];
    const count = countOf(Math.abs(change), singular, plural);
    return change === 0 ? [] : [`${count} ${change > 0 ? 'más' : 'menos'}`];
  });
  const last = parts.pop();
  if (!last) return 'estas cifras habrían sido las mismas';
  return `habría habido ${parts.length > 0 ? `${parts.join(', ')} y ${last}` : last}`;
}
