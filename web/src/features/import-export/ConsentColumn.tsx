import type { ReactNode } from 'react';
import { countOf } from '@/shared/format/text';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { SelectField } from '@/shared/ui/controls/Field';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { nameOf } from './ColumnMapping';
import { fieldOf, type ImportColumn } from './columnFields';

interface ConsentColumnProps {
  columns: ImportColumn[];
  chosen: number | undefined;
  /** Unknown while the file is being read again. */
  consentsGiven: number | undefined;
  isAttested: boolean;
  onChoose: (index: number | undefined) => void;
  onAttest: (isAttested: boolean) => void;
}

/** No column is ever guessed to be consent: the owner names it, and answers for it. */
export function ConsentColumn({
  columns,
  chosen,
  consentsGiven,
  isAttested,
  onChoose,
  onAttest,
}: ConsentColumnProps): ReactNode {
  const spare = columns.filter((column) => column.example && !fieldOf(column));
  const column = spare.find(({ index }) => index === chosen);
  if (spare.length === 0) return null;
  return (
    <Panel
      title="Permiso para promociones"
      description="Estar en tu lista no es haber aceptado. Si ya les preguntaste y lo anotaste en una columna, elígela."
    >
      <SelectField
        label="Columna que dice quién aceptó"
        hint={column && `Ejemplo: ${column.example}`}
        value={chosen ?? ''}
        onChange={({ target }) => onChoose(target.value ? Number(target.value) : undefined)}
      >
        <option value="">Ninguna</option>
        {spare.map((each) => (
          <option key={each.index} value={each.index}>
            {nameOf(each)}
          </option>
        ))}
      </SelectField>
      {column && (
        <>
          <p role="status">{tellConsents(consentsGiven)}</p>
          <Checkbox isChecked={isAttested} onChange={onAttest}>
            Confirmo que cada persona con un «sí» en «{nameOf(column)}» me dijo que quiere recibir
            promociones de mi negocio
          </Checkbox>
          <Note>
            El historial de cada quien dirá que tú lo confirmaste. Vale también para quienes ya
            tenían tarjeta, menos los que alguna vez retiraron su permiso.
          </Note>
        </>
      )}
    </Panel>
  );
}

function tellConsents(count: number | undefined): string {
  if (count === undefined) return 'Contando...';
  if (count === 0) return 'Con esta columna no se anota ningún permiso nuevo.';
  return `Se anotará el permiso de ${countOf(count, 'cliente')}.`;
}
