import type { ReactNode } from 'react';
import type { Branch } from '@/shared/api/types';
import { addDays } from '@/shared/format/days';
import { SelectField, TextField } from '@/shared/ui/controls/Field';
import { branchName, NO_BRANCH } from './branchNames';
import { checkPeriod, type Dates, type Period } from './period';

const PERIODS_IN_DAYS = [7, 30, 90, 365];
const CHOSEN_DATES = 'dates';

interface PeriodProps<Value> {
  period: Value;
  today: string;
  onChange: (period: Period) => void;
}

export function PeriodField({
  period,
  today,
  isDisabled,
  onChange,
}: PeriodProps<Period> & { isDisabled: boolean }): ReactNode {
  function choose(value: string): void {
    if (value !== CHOSEN_DATES) onChange({ days: Number(value) });
    else if ('days' in period) onChange({ from: addDays(today, 1 - period.days), to: today });
  }

  return (
    <SelectField
      label="Periodo"
      isLabelHidden
      disabled={isDisabled}
      value={'days' in period ? period.days : CHOSEN_DATES}
      onChange={(event) => choose(event.target.value)}
    >
      {PERIODS_IN_DAYS.map((each) => (
        <option key={each} value={each}>
          Últimos {each} días
        </option>
      ))}
      <option value={CHOSEN_DATES}>Elegir fechas</option>
    </SelectField>
  );
}

export function DateFields({ period, today, onChange }: PeriodProps<Dates>): ReactNode {
  const errors = checkPeriod(period, today);
  const bind = (name: keyof Dates) => ({
    value: period[name],
    error: errors[name],
    onChange: (event: { target: { value: string } }) =>
      onChange({ ...period, [name]: event.target.value }),
  });
  return (
    <>
      <TextField label="Desde" type="date" max={today} {...bind('from')} />
      <TextField label="Hasta" type="date" max={today} {...bind('to')} />
    </>
  );
}

interface BranchFieldProps {
  branches: Branch[];
  /** Empty for all of them. */
  branchId: string;
  onChange: (branchId: string) => void;
}

export function BranchField({ branches, branchId, onChange }: BranchFieldProps): ReactNode {
  return (
    <SelectField
      label="Sucursal"
      value={branchId}
      onChange={(event) => onChange(event.target.value)}
    >
      <option value="">Todas las sucursales</option>
      {[...branches.map(({ id }) => id), NO_BRANCH].map((id) => (
        <option key={id} value={id}>
          {branchName(branches, id)}
        </option>
      ))}
    </SelectField>
  );
}
