import { FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportReport } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { DownloadLink } from '@/shared/ui/controls/DownloadLink';
import { Meter } from '@/shared/ui/data/Meter';
import { FailureNotice, Notice } from '@/shared/ui/feedback/Notice';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { Actions, Narrow } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './ImportExport.module.css';
import { ImportPreview } from './ImportPreview';
import { useImportStore } from './importStore';
import { LeftOut } from './LeftOut';

export default function ImportExportPage(): ReactNode {
  const { failure, stage } = useImportStore();
  return (
    <Narrow>
      <BackLink to="/app/dashboard">Volver al Dashboard</BackLink>
      <PageHeader title="Importar y exportar" />
      {failure && <FailureNotice failure={failure} />}
      <Stage />
      {(stage === 'choosing' || stage === 'done') && <Exports />}
    </Narrow>
  );
}

function Stage(): ReactNode {
  const { stage, report } = useImportStore();
  if (stage === 'choosing') return <FileChoice />;
  if (!report) return <Reading />;
  if (stage === 'importing') return <Progress expected={report.created} />;
  return stage === 'done' ? <Result report={report} /> : <ImportPreview report={report} />;
}

function FileChoice(): ReactNode {
  const choose = useImportStore((state) => state.choose);
  return (
    <Panel
      title="Trae a tus clientes"
      description="De tu propia hoja de cálculo, de los contactos de tu celular, o de Google Contactos, Square, Shopify o Loyverse. Basta con nombre y teléfono; si hay columnas de sellos, cumpleaños, canjes o fecha de registro, también las traemos."
    >
      <label className={styles.picker}>
        <FileSpreadsheet size={32} strokeWidth={1.5} />
        <strong>Elegir archivo</strong>
        <small>CSV, Excel (.xlsx) o contactos (.vcf), hasta 50 MB. Verás una vista previa.</small>
        <input
          type="file"
          accept=".csv,.tsv,.txt,.xlsx,.xls,.vcf"
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) choose(file).then(() => Object.assign(target, { value: '' }));
          }}
        />
      </label>
    </Panel>
  );
}

function Reading(): ReactNode {
  const startOver = useImportStore((state) => state.startOver);
  return (
    <>
      <Spinner />
      <Actions>
        <Button variant="secondary" onClick={startOver}>
          Cancelar
        </Button>
      </Actions>
    </>
  );
}

function Exports(): ReactNode {
  const { id } = useWorkspace().business;
  return (
    <Panel title="Llévatelos" description="Todos tus clientes, con sus teléfonos y sus sellos.">
      <Actions>
        <DownloadLink businessId={id} path="/customers.xlsx">
          Excel
        </DownloadLink>
        <DownloadLink businessId={id} path="/customers.csv">
          CSV
        </DownloadLink>
      </Actions>
    </Panel>
  );
}

function Progress({ expected }: { expected: number }): ReactNode {
  const countBefore = useImportStore((state) => state.countBefore);
  const done = Math.min(Math.max(useWorkspace().business.customerCount - countBefore, 0), expected);
  return (
    <Panel
      title="Importando..."
      description="No cierres esta pestaña. La caja sigue funcionando mientras tanto."
    >
      <div role="status">
        <Meter
          label="Clientes"
          reading={`${formatCount(done)} de ${formatCount(expected)}`}
          percent={(100 * done) / (expected || 1)}
        />
      </div>
    </Panel>
  );
}

function Result({ report }: { report: ImportReport }): ReactNode {
  const startOver = useImportStore((state) => state.startOver);
  const { customerCount } = useWorkspace().business;
  return (
    <>
      <Notice tone="success">
        <strong>
          {report.repeated
            ? `La importación sí se completó. Ahora tienes ${countOf(customerCount, 'cliente')}.`
            : `${countOf(report.created, 'cliente importado', 'clientes importados')}.`}
        </strong>
        {report.balancesGiven > 0 && (
          <p>Sumamos sus sellos a {countOf(report.balancesGiven, 'cliente')} de antes.</p>
        )}
        {report.consentsGiven > 0 && (
          <p>Anotamos el permiso para promociones de {countOf(report.consentsGiven, 'cliente')}.</p>
        )}
      </Notice>
      <Actions>
        <Button variant="secondary" onClick={startOver}>
          Importar otro archivo
        </Button>
        <ButtonLink to="/app/dashboard" onClick={startOver}>
          Ver mis clientes
        </ButtonLink>
      </Actions>
      <LeftOut report={report} />
    </>
  );
}
