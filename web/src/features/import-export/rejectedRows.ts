import Papa from 'papaparse';
import type { ImportReport } from '@/shared/api/types';
import { fieldOf, guessOf, type ImportColumn, type ImportField } from './columnFields';

/** Without it, Excel reads the accents in another encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA_START = /^(\s*[=+\-@]|[\t\r])/;

/** Headings that the server knows. */
const HEADINGS: Record<ImportField, string> = {
  name: 'Nombre',
  firstName: 'Nombre de pila',
  middleName: 'Segundo nombre',
  lastName: 'Apellido',
  phone: 'Teléfono',
  email: 'Email',
  stamps: 'Sellos',
  birthday: 'Cumpleaños',
  rewardsRedeemed: 'Recompensas canjeadas',
  enrollmentDate: 'Fecha de registro',
};
const LEFT_OUT = '(no importar)';

/** The rejected rows as they were, each with its place and reason, ready to mend and import. */
export function rejectedRowsCsv({
  columns,
  rejected,
}: Pick<ImportReport, 'columns' | 'rejected'>): string {
  const heading = [...columns.map(headingFor), 'Fila', 'Motivo'];
  const rows = rejected.map(({ row, detail, cells }) => [
    ...columns.map(({ index }) => cells[index] ?? ''),
    row,
    detail,
  ]);
  return BYTE_ORDER_MARK + Papa.unparse([heading, ...rows], { escapeFormulae: FORMULA_START });
}

/** One that makes the next import read the column as the owner said to read it in this one. */
function headingFor(column: ImportColumn): string {
  const { heading, mayBeStamps } = column;
  const [field, guessedField] = [fieldOf(column), guessOf(column)];
  if (field) return field === guessedField ? heading : HEADINGS[field];
  return guessedField || mayBeStamps ? `${heading} ${LEFT_OUT}` : heading;
}
