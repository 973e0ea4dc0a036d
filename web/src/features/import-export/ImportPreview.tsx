import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { ImportReport } from '@/shared/api/types';
import { formatBirthday } from '@/shared/customers/birthday';
import { formatDate } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { SelectField } from '@/shared/ui/controls/Field';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { ColumnMapping } from './ColumnMapping';
import { ConsentColumn } from './ConsentColumn';
import { type ImportColumn, type ImportField, readAs } from './columnFields';
import { ExistingBalances } from './ExistingBalances';
import { useImportStore } from './importStore';
import { LeftOut } from './LeftOut';
import { RowsInSteps } from './RowsInSteps';
import { StampsQuestion } from './StampsQuestion';

const SAMPLE_ROWS = 5;

export function ImportPreview({ report }: { report: ImportReport }): ReactNode {
  const { request, stage, columnError, preview, run, startOver } = useImportStore();
  const [declinedStampsOf, setDeclinedStampsOf] = useState<ImportReport['sheet']>();
  const [reviewed, setReviewed] = useState<ImportReport>();
  const [attestedColumn, setAttestedColumn] = useState<string>();
  if (!request) return null;
  const { created, balancesGiven, consentsGiven, missing, rejected, sheet, otherSheets, toReview } =
    report;
  const columns = request.columns ?? report.columns;
  const overLimit = rejected.filter(({ code }) => code === 'plan_limit_reached').length;
  const changedSince = report.warnings.find(({ code }) => code === 'changed_since_import');
  const listed = changedSince ? toReview : report.sample.slice(0, SAMPLE_ROWS);
  const isAsking = missing.length === 0 && declinedStampsOf !== sheet;
  const possibleStamps = report.columns.filter(({ mayBeStamps }) => mayBeStamps && isAsking);
  const { consentColumn } = request;
  // The owner's word is about one column of one sheet.
  const consentPlace = `${sheet} ${consentColumn}`;
  const isAttested = attestedColumn === consentPlace;
  const awaitsAttestation = consentColumn !== undefined && !isAttested;
  const isUndecided =
    awaitsAttestation ||
    possibleStamps.length > 0 ||
    (changedSince && reviewed !== report) ||
    columnError;

  const assign = ({ index }: ImportColumn, field: ImportField | null): unknown =>
    preview(
      {
        ...request,
        columns: columns.map((it) => (it.index === index ? readAs(it, field) : it)),
        consentColumn: index === consentColumn ? undefined : consentColumn,
      },
      index,
    );

  return (
    <>
      {sheet && otherSheets.length > 0 && (
        <SelectField
          label="Hoja del libro"
          hint="Se importa una hoja a la vez."
          value={request.sheet ?? sheet}
          onChange={({ target }) =>
            preview({ file: request.file, sheet: target.value, balancesForExisting: false })
          }
        >
          {[sheet, ...otherSheets].sort().map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </SelectField>
      )}
      <ColumnMapping
        columns={columns}
        consentColumn={consentColumn}
        error={columnError}
        onAssign={assign}
      />
      <ConsentColumn
        columns={columns}
        chosen={consentColumn}
        consentsGiven={stage === 'reading' ? undefined : consentsGiven}
        isAttested={isAttested}
        onChoose={(index) => preview({ ...request, consentColumn: index })}
        onAttest={(is) => setAttestedColumn(is ? consentPlace : undefined)}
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
        {overLimit > 0 && (
          <Notice tone="alert">
            <p>
              {countOf(overLimit, 'cliente no cabe', 'clientes no caben')} en tu plan.{' '}
              <Link to="/pricing">Mejorar mi plan</Link>
            </p>
          </Notice>
        )}
        {changedSince && (
          <Notice tone="alert">
            {changedSince.detail} Revisa esta lista, y quita del archivo a quien no deba volver.
          </Notice>
        )}
        {listed.length > 0 && (
          <RowsInSteps
            label="Muestra"
            items={listed}
            describe={(customer) => [customer.name, detailsOf(customer)]}
          />
        )}
        {created > listed.length && (
          <Note>Y {countOf(created - listed.length, 'cliente')} más.</Note>
        )}
        {changedSince && (
          <Checkbox
            isChecked={reviewed === report}
            onChange={(is) => setReviewed(is ? report : undefined)}
          >
            Ya revisé la lista: quiero registrarlos a todos
          </Checkbox>
        )}
        <ExistingBalances
          report={report}
          areAdded={request.balancesForExisting}
          onChange={(balancesForExisting) => preview({ ...request, balancesForExisting })}
        />
        <StampsQuestion
          columns={possibleStamps}
          onChoose={(column) => assign(column, 'stamps')}
          onDecline={() => setDeclinedStampsOf(sheet)}
        />
        {columnError && <Note>Corrige arriba la columna marcada para poder importar.</Note>}
        {awaitsAttestation && (
          <Note>
            Para importar, confirma arriba que esas personas aceptaron promociones, o elige
            «Ninguna».
          </Note>
        )}
        <Actions>
          <Button variant="secondary" onClick={startOver}>
            Elegir otro archivo
          </Button>
          <ActionButton
            icon={Upload}
            disabled={
              stage === 'reading' ||
              created + balancesGiven + consentsGiven === 0 ||
              Boolean(isUndecided)
            }
            action={run}
          >
            {stage === 'reading' ? 'Revisando...' : 'Importar'}
          </ActionButton>
        </Actions>
      </Panel>
      <LeftOut report={report} />
    </>
  );
}

function detailsOf(customer: ImportReport['sample'][number]): string {
  const { phone, email, stamps, rewardsRedeemed, birthday, enrolledOn } = customer;
  const details = [
    formatPhone(phone),
    email,
    countOf(stamps, 'sello'),
    rewardsRedeemed > 0 && countOf(rewardsRedeemed, 'canje'),
    birthday && `cumple el ${formatBirthday(birthday)}`,
    enrolledOn && `cliente desde el ${formatDate(enrolledOn)}`,
  ];
  return details.filter(Boolean).join(' · ');
}
