import type { ReactNode } from 'react';
import type { SurveyResults } from '../../api/types';
import { countOf, formatCount } from '../../format/text';
import { Meter } from './Meter';

/** The answers to a survey's round. */
export function Tally({ total, options }: Pick<SurveyResults, 'total' | 'options'>): ReactNode {
  return (
    <>
      <p>
        Total de respuestas: <strong>{formatCount(total)}</strong>
      </p>
      {options.map(({ text, count, percent }, index) => (
        <Meter
          // biome-ignore lint/suspicious/noArrayIndexKey: an option is its number; two may read alike
          key={index}
          label={text}
          reading={`${countOf(count, 'voto')} (${percent}%)`}
          percent={percent}
        />
      ))}
    </>
  );
}
