import type { ReactNode } from 'react';
import { SelectField } from '@/shared/ui/controls/Field';
import { Panel } from '@/shared/ui/layout/Panel';
import { fieldOf, type ImportColumn, type ImportField } from './columnFields';
import styles from './ImportExport.module.css';
import type { ColumnError } from './importStore';

const FIELD_NAMES: Record<ImportField, string> = {
  name: 'Nombre completo',
  firstName: 'Nombre de pila',
  middleName: 'Segundo nombre',
  lastName: 'Apellido',
  phone: 'Teléfono',
  email: 'Email',
  stamps: 'Sellos que ya tiene',
  birthday: 'Cumpleaños',
  rewardsRedeemed: 'Recompensas canjeadas',
  enrollmentDate: 'Fecha de registro',
};

export function nameOf({ heading, index }: ImportColumn): string {
  return heading || `Columna ${index + 1}`;
}

interface ColumnMappingProps {
  columns: ImportColumn[];
  consentColumn: number | undefined;
  error: ColumnError | undefined;
  onAssign: (column: ImportColumn, field: ImportField | null) => void;
}

export function ColumnMapping({
  columns,
  consentColumn,
  error,
  onAssign,
}: ColumnMappingProps): ReactNode {
  // An address book's export has dozens of columns with nothing in them.
  const filled = columns.filter((column) => column.example || fieldOf(column));
  return (
    <Panel title="Así leímos tus columnas" description="Cambia la que no corresponda.">
      <div className={styles.columns}>
        {filled.map((column) => (
          <SelectField
            key={column.index}
            label={nameOf(column)}
            hint={column.example ? `Ejemplo: ${column.example}` : undefined}
            value={fieldOf(column) ?? ''}
            error={error?.index === column.index ? error.message : undefined}
            onChange={({ target }) =>
              onAssign(column, (target.value || null) as ImportField | null)
            }
          >
            <option value="">
              {column.index === consentColumn ? 'Permiso para promociones' : 'No importar'}
            </option>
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
