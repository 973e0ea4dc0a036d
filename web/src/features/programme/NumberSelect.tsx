import type { ReactNode } from 'react';
import { SelectField } from '@/shared/ui/controls/Field';

interface NumberSelectProps {
  label: string;
  hint?: string;
  range: readonly [least: number, most: number];
  /** Numbers of the range that are not on offer. */
  taken?: number[];
  value: number;
  tell?: (value: number) => string;
  onChange: (value: number) => void;
}

export function NumberSelect({
  range: [least, most],
  taken = [],
  tell = String,
  onChange,
  ...field
}: NumberSelectProps): ReactNode {
  const numbers = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return (
    <SelectField {...field} onChange={({ target }) => onChange(Number(target.value))}>
      {numbers.map((each) => (
        <option key={each} value={each} disabled={each !== field.value && taken.includes(each)}>
          {tell(each)}
        </option>
      ))}
    </SelectField>
  );
}
