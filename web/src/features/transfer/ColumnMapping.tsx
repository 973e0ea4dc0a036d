import type { ReactNode } from 'react';
import { SelectField } from '@/shared/ui/Field';
import { Panel } from '@/shared/ui/Panel';
import type { ImportColumn } from './importStore';
import styles from './Transfer.module.css';

type ImportField = NonNullable<ImportColumn['field']>;

const FIELD_NAMES: Record<ImportField, string> = {
  name: 'Nombre completo',
  firstName: 'Nombre de pila',
  middleName: 'Segundo nombre',
  lastName: 'Apellido',
  phone: 'Teléfono',
  email: 'Email',
  stamps: 'Sellos que ya tiene',
};

interface ColumnMappingProps {
  columns: ImportColumn[];
  onChange: (columns: ImportColumn[]) => void;
}

export function ColumnMapping({ columns, onChange }: ColumnMappingProps): ReactNode {
  function assign(chosen: ImportColumn, value: string): void {
    const field = (value || null) as ImportColumn['field'];
    onChange(columns.map((column) => (column === chosen ? { ...column, field } : column)));
  }

  // An address book's export has dozens of columns with nothing in them.
  const filled = columns.filter(({ example, field }) => example || field);
  return (
    <Panel title="Así leímos tus columnas" description="Cambia la que no corresponda.">
      <div className={styles.columns}>
        {filled.map((column) => (
          <SelectField
            key={column.index}
            label={column.heading || `Columna ${column.index + 1}`}
            hint={column.example ? `Ejemplo: ${column.example}` : undefined}
            value={column.field ?? ''}
            onChange={(event) => assign(column, event.target.value)}
          >
            <option value="">No importar</option>
            {Object.entries(FIELD_NAMES).map(([field, name]) => (
              <option key={field} value={field}>
                {name}
              </option>
            ))}
          </SelectField>
        ))}
      </div>
    </Panel>
  );
}
