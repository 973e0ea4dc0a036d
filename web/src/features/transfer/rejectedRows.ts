import Papa from 'papaparse';
import type { ImportReport } from '@/shared/api/types';

/** Without it, Excel reads the accents in another encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA_START = /^(\s*[=+\-@]|[\t\r])/;

/** The rejected rows as they were, each with its place and reason, ready to mend and import. */
export function rejectedRowsCsv({
  columns,
  rejected,
}: Pick<ImportReport, 'columns' | 'rejected'>): string {
  const heading = [...columns.map((column) => column.heading), 'Fila', 'Motivo'];
  const rows = rejected.map(({ row, detail, cells }) => [
    ...columns.map(({ index }) => cells[index] ?? ''),
    row,
    detail,
  ]);
  return BYTE_ORDER_MARK + Papa.unparse([heading, ...rows], { escapeFormulae: FORMULA_START });
}
