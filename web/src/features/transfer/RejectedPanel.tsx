import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ImportReport } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { Button } from '@/shared/ui/Button';
import { Entry } from '@/shared/ui/Entry';
import { Panel } from '@/shared/ui/Panel';
import { Rows } from '@/shared/ui/Rows';
import { rejectedRowsCsv } from './rejectedRows';

const ROWS_AT_A_TIME = 50;
/** Safari still needs the file for a while after the click. */
const RELEASE_FILE_AFTER_MS = 60_000;

export function RejectedPanel({ report }: { report: ImportReport }): ReactNode {
  const [shownCount, setShownCount] = useState(ROWS_AT_A_TIME);
  const { rejected } = report;
  if (rejected.length === 0) return null;

  function download(): void {
    const href = URL.createObjectURL(new Blob([rejectedRowsCsv(report)], { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: 'filas-rechazadas.csv' }).click();
    setTimeout(() => URL.revokeObjectURL(href), RELEASE_FILE_AFTER_MS);
  }

  return (
    <Panel
      title={countOf(rejected.length, 'fila se queda fuera', 'filas se quedan fuera')}
      description="Descárgalas, corrígelas e importa ese archivo."
      action={
        <Button variant="secondary" icon={Download} onClick={download}>
          Descargar filas
        </Button>
      }
    >
      <Rows label="Filas rechazadas">
        {rejected.slice(0, shownCount).map(({ row, detail, cells }) => (
          <li key={row}>
            <Entry title={`Fila ${row}: ${detail}`}>
              {cells.filter(Boolean).slice(0, 4).join(' · ')}
            </Entry>
          </li>
        ))}
      </Rows>
      {shownCount < rejected.length && (
        <Button variant="secondary" onClick={() => setShownCount(shownCount + ROWS_AT_A_TIME)}>
          Ver más
        </Button>
      )}
    </Panel>
  );
}
