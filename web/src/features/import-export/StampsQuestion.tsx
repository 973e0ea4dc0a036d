import type { ReactNode } from 'react';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { nameOf } from './ColumnMapping';
import type { ImportColumn } from './columnFields';

interface StampsQuestionProps {
  /** Those that hold numbers, when none is known to hold the stamps. */
  columns: ImportColumn[];
  onChoose: (column: ImportColumn) => void;
  onDecline: () => void;
}

export function StampsQuestion({ columns, onChoose, onDecline }: StampsQuestionProps): ReactNode {
  if (columns.length === 0) return null;
  const isOne = columns.length === 1;
  return (
    <>
      <Notice tone="alert">
        ¿{isOne ? `La columna «${columns.map(nameOf)}»` : 'Alguna de estas columnas'} trae los
        sellos de cada cliente? Si no, todos empiezan sin sellos.
      </Notice>
      <Actions>
        {columns.map((column) => (
          <Button key={column.index} variant="secondary" onClick={() => onChoose(column)}>
            {isOne ? 'Sí, son sus sellos' : nameOf(column)}
          </Button>
        ))}
        <Button variant="secondary" onClick={onDecline}>
          {isOne ? 'No son sellos' : 'Ninguna'}
        </Button>
      </Actions>
    </>
  );
}
