import { expect, test } from 'vitest';
import { rejectedRowsCsv } from './rejectedRows';

const columns = ['Nombre', 'Teléfono'].map((heading, index) => ({
  index,
  heading,
  example: '',
  field: null,
  guessedField: null,
  extraField: null,
  guessedExtraField: null,
  mayBeStamps: false,
}));

function lineFor(cells: string[]): string | undefined {
  const rejected = [{ row: 4, code: 'invalid_phone' as const, detail: 'Mal', cells }];
  return rejectedRowsCsv({ columns, rejected }).split('\r\n')[1];
}

test('a short row keeps its reason under the right heading', () => {
  expect(lineFor(['Peña, Iñaki'])).toBe('"Peña, Iñaki",,4,Mal');
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '=1\n+1'])(
  '%j cannot run as a formula',
  (cell) => {
    expect(lineFor([cell, '1'])).toBe(`"'${cell}",1,4,Mal`);
  },
);
