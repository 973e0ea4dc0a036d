import type { ReactNode } from 'react';
import type { FormState } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { SelectField, TextField } from '@/shared/ui/controls/Field';
import { type Draft, isAboutAbsence } from './draft';

export const ONE_OFF_AUDIENCES = [
  { value: 'all', label: 'Todos mis clientes' },
  { value: 'closeToReward', label: 'Les faltan 1 o 2 sellos' },
  { value: 'rewardWaiting', label: 'Tienen premio sin canjear' },
  { value: 'notSeen', label: 'No han vuelto' },
] as const;

export function AudienceFields({ form }: { form: FormState<Draft> }): ReactNode {
  const { branches } = useWorkspace().business;
  const { audience } = form.values;
  return (
    <>
      {audience !== 'absent' && (
        <SelectField label="Para quién" {...form.field('audience')}>
          {ONE_OFF_AUDIENCES.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
      {isAboutAbsence(audience) && (
        <TextField
          label="Días sin venir"
          hint="De 7 a 365."
          inputMode="numeric"
          autoComplete="off"
          {...form.field('afterDays')}
        />
      )}
      {branches.length > 0 && (
        <SelectField label="Sucursal" {...form.field('branchId')}>
          <option value="">Todas las sucursales</option>
          {branches.map(({ id, name, isOpen }) => (
            <option key={id} value={id}>
              {isOpen ? name : `${name} (cerrada)`}
            </option>
          ))}
        </SelectField>
      )}
    </>
  );
}
