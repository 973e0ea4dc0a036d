import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportReport } from '@/shared/api/types';
import { saveFile } from '@/shared/device/saveFile';
import { countOf } from '@/shared/format/text';
import { Button } from '@/shared/ui/controls/Button';
import { Panel } from '@/shared/ui/layout/Panel';
import { RowsInSteps } from './RowsInSteps';
import { rejectedRowsCsv } from './rejectedRows';

/** The preview says these beside the choice that they are about. */
const SAID_ELSEWHERE = ['changed_since_import', 'own_export'];

/** All of the file that is not imported. */
export function LeftOut({ report }: { report: ImportReport }): ReactNode {
  return (
    <>
      <RowsToMend report={report} />
      <Warnings warnings={report.warnings.filter(({ code }) => !SAID_ELSEWHERE.includes(code))} />
      <AlreadyThere report={report} />
    </>
  );
}

function RowsToMend({ report }: { report: ImportReport }): ReactNode {
  const rejected = report.rejected.filter(({ existing }) => !existing);
  if (rejected.length === 0) return null;

  function download(): void {
    const file = new Blob([rejectedRowsCsv({ ...report, rejected })], { type: 'text/csv' });
    saveFile('filas-rechazadas.csv', file);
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
      <RowsInSteps
        label="Filas rechazadas"
        items={rejected}
        describe={({ row, detail, cells }) => [
          `Fila ${row}: ${detail}`,
          cells.filter(Boolean).slice(0, 4).join(' · '),
        ]}
      />
    </Panel>
  );
}

function Warnings({ warnings }: Pick<ImportReport, 'warnings'>): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Panel
      title={countOf(warnings.length, 'aviso')}
      description="Datos del archivo que no se guardan, o que conviene revisar."
    >
      <RowsInSteps
        label="Avisos"
        items={warnings}
        describe={({ row, detail }) => (row ? [`Fila ${row}`, detail] : [detail])}
      />
    </Panel>
  );
}

function AlreadyThere({ report }: { report: ImportReport }): ReactNode {
  const { rejected, consentsGiven } = report;
  const customers = rejected.flatMap(({ existing }) => existing ?? []);
  if (customers.length === 0) return null;
  const differing = customers.filter(
    ({ stamps, stampsInFile }) => stampsInFile > 0 && stamps !== stampsInFile,
  );
  return (
    <Panel
      title={countOf(customers.length, 'cliente ya tenía tarjeta', 'clientes ya tenían tarjeta')}
      description={`No hay nada que corregir: su tarjeta se queda como está${consentsGiven > 0 ? ', salvo el permiso de quienes aceptaron promociones' : ''}.`}
    >
      {differing.length > 0 && (
        <RowsInSteps
          label="Saldos distintos"
          items={differing}
          describe={({ name, stamps, stampsInFile }) => [
            name,
            `Tiene ${countOf(stamps, 'sello')}; el archivo dice ${stampsInFile}.`,
          ]}
        />
      )}
    </Panel>
  );
}
