import type { ReactNode } from 'react';
import type { ImportReport } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { Notice } from '@/shared/ui/feedback/Notice';
import { RowsInSteps } from './RowsInSteps';

interface ExistingBalancesProps {
  report: ImportReport;
  areAdded: boolean;
  onChange: (areAdded: boolean) => void;
}

/** The choice of adding the file's stamps to the cards that are there already. */
export function ExistingBalances({ report, areAdded, onChange }: ExistingBalancesProps): ReactNode {
  const { existingWithoutBalance, balanceChanges, warnings } = report;
  const ownExport = warnings.find(({ code }) => code === 'own_export');
  if (ownExport) return <Notice tone="info">{ownExport.detail}</Notice>;
  if (existingWithoutBalance === 0 && !areAdded) return null;
  return (
    <>
      <Checkbox isChecked={areAdded} onChange={onChange}>
        Sumar los sellos del archivo, una sola vez, a{' '}
        {countOf(existingWithoutBalance, 'cliente que ya tenía', 'clientes que ya tenían')} tarjeta
      </Checkbox>
      {balanceChanges.length > 0 && (
        <RowsInSteps
          label="Sellos que se suman"
          items={balanceChanges}
          describe={({ name, before, after }) => [
            name,
            `Tiene ${countOf(before, 'sello')}; tendrá ${after}.`,
          ]}
        />
      )}
    </>
  );
}
