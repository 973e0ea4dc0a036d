import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { formatDay } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { ButtonLink } from '@/shared/ui/Button';
import { Entry } from '@/shared/ui/Entry';
import { Columns, Note } from '@/shared/ui/Layout';
import { Meter } from '@/shared/ui/Meter';
import { Panel } from '@/shared/ui/Panel';
import { Rows } from '@/shared/ui/Rows';

type Flag = Insights['flags'][number];

const FLAG_WORDINGS: Record<Flag['kind'], (amount: number) => string> = {
  manyVisits: (visits) => `${visits} visitas en un día`,
  largeQuantity: (stamps) => `${stamps} sellos de una vez`,
  lateEntry: (days) => `Un sello llegó ${days} días tarde`,
};

export function StaffReport({ insights: { staff, flags } }: { insights: Insights }): ReactNode {
  const allStamps = staff.reduce((sum, { stamps }) => sum + stamps, 0);
  return (
    <Columns>
      <Panel
        title="Sellos por persona"
        description="Los que cada quien dio en el periodo, sin los deshechos."
      >
        {staff.length === 0 && <Note>Nadie dio sellos en este periodo.</Note>}
        {staff.map(({ id, name, visits, stamps }) => (
          <Meter
            key={id}
            label={name}
            reading={`${countOf(stamps, 'sello')} en ${countOf(visits, 'visita')}`}
            percent={(100 * stamps) / allStamps}
          />
        ))}
      </Panel>
      <Panel
        title="Fuera de lo común"
        description="Seis visitas o más de alguien en un día, diez sellos o más de una vez, o un sello que llegó dos días tarde o más. Puede tener una buena explicación."
      >
        {flags.length === 0 ? (
          <Note>Nada que revisar en este periodo.</Note>
        ) : (
          <Rows label="Fuera de lo común">
            {flags.map((flag, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two flags may be alike in every field
              <li key={index}>
                <Entry title={FLAG_WORDINGS[flag.kind](flag.amount)}>
                  {flag.customerName} · {formatDay(flag.day)} · Atendió: {flag.staff.join(', ')}
                </Entry>
                <ButtonLink to={`/app/historial/${flag.customerId}`} variant="secondary">
                  Historial
                </ButtonLink>
              </li>
            ))}
          </Rows>
        )}
      </Panel>
    </Columns>
  );
}
