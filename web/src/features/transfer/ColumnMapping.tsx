import type { ReactNode } from 'react';
import { SelectField } from '@/shared/ui/Field';
import { Panel } from '@/shared/ui/Panel';
import type { ColumnError, ImportColumn } from './importStore';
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

export function nameOf({ heading, index }: ImportColumn): string {
  return heading || `Columna ${index + 1}`;
}

interface ColumnMappingProps {
  columns: ImportColumn[];
  error: ColumnError | undefined;
  onAssign: (column: ImportColumn, field: ImportColumn['field']) => void;
}

export function ColumnMapping({ columns, error, onAssign }: ColumnMappingProps): ReactNode {
  // An address book's export has dozens of columns with nothing in them.
  const filled = columns.filter(({ example, field }) => example || field);
  return (
    <Panel title="Así leímos tus columnas" description="Cambia la que no corresponda.">
      <div className={styles.columns}>
        {filled.map((column) => (
          <SelectField
            key={column.index}
            label={nameOf(column)}
            hint={column.example ? `Ejemplo: ${column.example}` : undefined}
            value={column.field ?? ''}
            error={error?.index === column.index ? error.message : undefined}
            onChange={({ target }) =>
              onAssign(column, (target.value || null) as ImportColumn['field'])
            }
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
