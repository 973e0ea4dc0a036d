import type { ReactNode } from 'react';
import { SelectField } from '../ui/controls/Field';
import styles from './BirthdayField.module.css';
import type { FieldError } from './rules';
import type { FieldBinding } from './useForm';

const MONTHS =
  'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre';
const DAYS = Array.from({ length: 31 }, (_, index) => String(index + 1));
const LEAP_YEAR = 2024;

/** A day and a month as "MM-DD", or "". Half a date is "MM-" or "-DD", which `checkBirthday` refuses. */
export function BirthdayField({ value, error, onChange }: FieldBinding): ReactNode {
  const [month = '', day = ''] = value.split('-');
  const change = (date: string): void => onChange({ target: { value: date === '-' ? '' : date } });
  return (
    <fieldset className={styles.birthday}>
      <legend>Cumpleaños (Opcional)</legend>
      <div>
        <SelectField
          label="Día"
          isLabelHidden
          value={day}
          onChange={({ target }) => change(`${month}-${target.value}`)}
        >
          {optionsOf('Día', DAYS)}
        </SelectField>
        <SelectField
          label="Mes"
          isLabelHidden
          value={month}
          error={error}
          onChange={({ target }) => change(`${target.value}-${day}`)}
        >
          {optionsOf('Mes', MONTHS.split(' '))}
        </SelectField>
      </div>
    </fieldset>
  );
}

export function checkBirthday(value: string): FieldError {
  if (value === '') return undefined;
  const [month, day] = value.split('-').map(Number);
  if (!month || !day) return 'Elige el día y el mes, o deja los dos vacíos.';
  return day > new Date(LEAP_YEAR, month, 0).getDate() ? 'Ese mes no tiene ese día.' : undefined;
}

function optionsOf(blank: string, labels: string[]): ReactNode {
  return [blank, ...labels].map((label, index) => (
    <option key={label} value={index ? String(index).padStart(2, '0') : ''}>
      {label}
    </option>
  ));
}
