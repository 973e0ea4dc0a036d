import type { ReactNode } from 'react';
import { TextField } from '@/shared/ui/controls/Field';
import { customerFilterOf } from './customerFilter';

export function CustomerIdField({
  value,
  onChange,
}: {
  value: string;
  onChange: (typed: string) => void;
}): ReactNode {
  const isIncomplete = value.trim() !== '' && !customerFilterOf(value);
  return (
    <TextField
      label="Id del cliente"
      placeholder="8 caracteres"
      hint={isIncomplete ? 'Sin filtrar: un id es como 3fa85f64.' : undefined}
      autoComplete="off"
      autoCapitalize="none"
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
