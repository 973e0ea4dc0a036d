import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ImportReport } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { ActionButton, Button } from '@/shared/ui/Button';
import { Checkbox } from '@/shared/ui/Checkbox';
import { Entry } from '@/shared/ui/Entry';
import { Actions, Note } from '@/shared/ui/Layout';
import { Notice } from '@/shared/ui/Notice';
import { Panel } from '@/shared/ui/Panel';
import { Rows } from '@/shared/ui/Rows';
import { ColumnMapping } from './ColumnMapping';
import { useImportStore } from './importStore';
import { RejectedPanel } from './RejectedPanel';

const SAMPLE_ROWS = 5;

export function ImportPreview({ report }: { report: ImportReport }): ReactNode {
  const { request, stage, preview, run, startOver } = useImportStore();
  if (!request) return null;
  const { created, balancesGiven, existingWithoutBalance, missing, rejected, sample } = report;
  const overLimit = rejected.filter(({ code }) => code === 'plan_limit_reached').length;

  return (
    <>
      <ColumnMapping
        columns={request.columns ?? report.columns}
        onChange={(columns) => preview({ ...request, columns })}
      />
      <Panel
        title={`${countOf(created, 'cliente nuevo', 'clientes nuevos')} en ${request.file.name}`}
        description="Todavía no se guarda nada."
      >
        {missing.length > 0 && (
          <Notice tone="alert">
            Indica arriba qué columna tiene{' '}
            {missing.map((field) => (field === 'phone' ? 'el teléfono' : 'el nombre')).join(' y ')}.
          </Notice>
        )}
        {report.otherSheets.length > 0 && (
          <Notice tone="alert">
            Solo leímos la hoja «{report.sheet}». Para importar otra (
            {report.otherSheets.join(', ')}), guárdala en un archivo aparte.
          </Notice>
        )}
        {overLimit > 0 && (
          <Notice tone="alert">
            <p>
              {countOf(overLimit, 'cliente no cabe', 'clientes no caben')} en tu plan.{' '}
              <Link to="/pricing">Mejorar mi plan</Link>
            </p>
          </Notice>
        )}
        {sample.length > 0 && (
          <Rows label="Muestra">
            {sample.slice(0, SAMPLE_ROWS).map(({ row, name, phone, email, stamps }) => (
              <li key={row}>
                <Entry title={name}>
                  {[formatPhone(phone), email, countOf(stamps, 'sello')]
                    .filter(Boolean)
                    .join(' · ')}
                </Entry>
              </li>
            ))}
          </Rows>
        )}
        {created > SAMPLE_ROWS && <Note>Y {countOf(created - SAMPLE_ROWS, 'cliente')} más.</Note>}
        {(existingWithoutBalance > 0 || request.balancesForExisting) && (
          <Checkbox
            isChecked={request.balancesForExisting}
            onChange={(balancesForExisting) => preview({ ...request, balancesForExisting })}
          >
            Sumar los sellos del archivo, una sola vez, a{' '}
            {countOf(
              Math.max(existingWithoutBalance, balancesGiven),
              'cliente que ya tenía',
              'clientes que ya tenían',
            )}{' '}
            tarjeta
          </Checkbox>
        )}
        <Actions>
          <Button variant="secondary" onClick={startOver}>
            Elegir otro archivo
          </Button>
          <ActionButton
            icon={Upload}
            disabled={stage === 'reading' || created + balancesGiven === 0}
            action={run}
          >
            {stage === 'reading' ? 'Revisando...' : 'Importar'}
          </ActionButton>
        </Actions>
      </Panel>
      <RejectedPanel report={report} />
    </>
  );
}
