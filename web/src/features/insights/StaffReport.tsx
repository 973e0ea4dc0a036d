import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { OddityRows } from '@/shared/flags/OddityRows';
import { odditiesOf } from '@/shared/flags/oddities';
import { countOf } from '@/shared/format/text';
import { Meter } from '@/shared/ui/data/Meter';
import { Columns, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';

export function StaffReport({ insights }: { insights: Insights }): ReactNode {
  const { staff } = insights;
  const allStamps = staff.reduce((sum, { stamps }) => sum + stamps, 0);
  const oddities = odditiesOf(insights);
  return (
    <Columns>
      <Panel
        title="Sellos por persona"
        description="Los que cada quien dio en el periodo, sin los deshechos."
      >
        {allStamps === 0 && <Note>Nadie dio sellos en este periodo.</Note>}
        {staff.map(({ id, visits, stamps, previousVisits, previousStamps, ...who }) => (
          <div key={id}>
            <Meter
              label={tellWho(who)}
              reading={tellWork(stamps, visits)}
              percent={(100 * stamps) / (allStamps || 1)}
            />
            <Note>
              Antes: {previousVisits === 0 ? 'ninguno' : tellWork(previousStamps, previousVisits)}
            </Note>
          </div>
        ))}
      </Panel>
      <Panel
        title="Fuera de lo común"
        description="Seis visitas o más de alguien en un día, diez sellos o más de una vez, un sello que llegó dos días tarde o más, o un cliente al que casi siempre atiende el mismo cajero. Puede tener una buena explicación."
      >
        {oddities.length === 0 ? (
          <Note>Nada que revisar en este periodo.</Note>
        ) : (
          <OddityRows oddities={oddities} />
        )}
      </Panel>
    </Columns>
  );
}

type Who = Pick<Insights['staff'][number], 'name' | 'isTill' | 'isKey'>;

function tellWho({ name, isTill, isKey }: Who): string {
  if (isKey) return `${name} (clave de API)`;
  return isTill ? `${name} (caja, sin PIN comprobado)` : name;
}

function tellWork(stamps: number, visits: number): string {
  return `${countOf(stamps, 'sello')} en ${countOf(visits, 'visita')}`;
}
