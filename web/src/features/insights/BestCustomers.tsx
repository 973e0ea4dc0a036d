import type { ReactNode } from 'react';
import type { Insights } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';

export function BestCustomers({ customers }: { customers: Insights['bestCustomers'] }): ReactNode {
  return (
    <Panel title="Tus mejores clientes" description="Quienes más vinieron en el periodo.">
      {customers.length === 0 ? (
        <Note>Nadie vino en este periodo.</Note>
      ) : (
        <Rows label="Tus mejores clientes">
          {customers.map(({ id, name, visits, stamps }) => (
            <li key={id}>
              <Entry title={name}>
                {countOf(visits, 'visita')} · {countOf(stamps, 'sello')}
              </Entry>
              <ButtonLink
                to={`/app/historial/${id}`}
                variant="quiet"
                aria-label={`Historial de ${name}`}
              >
                Historial
              </ButtonLink>
            </li>
          ))}
        </Rows>
      )}
    </Panel>
  );
}
