import type { ReactNode } from 'react';
import { ACTOR_NAMES, SCHEDULER_NAME } from '@/shared/events/describeEvent';
import { EVENT_WORDINGS } from '@/shared/events/wordings';
import { SelectField, TextField } from '@/shared/ui/controls/Field';
import styles from './Audit.module.css';
import { type LogFilters, useAuditStore } from './auditStore';
import { CustomerIdField } from './CustomerIdField';

interface LogFilterFieldsProps {
  typed: LogFilters;
  onChange: (changes: LogFilters) => void;
}

const TYPE_LABELS = Object.entries(EVENT_WORDINGS).flatMap(
  ([type, { label }]): [string, string][] => (label ? [[type, label]] : []),
);

export function LogFilterFields({ typed, onChange }: LogFilterFieldsProps): ReactNode {
  const actors = useAuditStore((state) => state.actors);
  const bind = (name: keyof LogFilters) => ({
    value: typed[name] ?? '',
    onChange: (event: { target: { value: string } }) =>
      onChange({ [name]: event.target.value || undefined }),
  });

  return (
    <div className={styles.filters}>
      <SelectField label="Tipo" {...bind('type')}>
        <option value="">Todos</option>
        {optionsOf(TYPE_LABELS)}
      </SelectField>
      <SelectField label="Quién lo hizo" {...bind('actor')}>
        <option value="">Cualquiera</option>
        <optgroup label="Por persona">{optionsOf(Object.entries(actors))}</optgroup>
        <optgroup label="Por puesto">{optionsOf(Object.entries(ACTOR_NAMES))}</optgroup>
        <option value="scheduler">{SCHEDULER_NAME}</option>
      </SelectField>
      <TextField label="Desde" type="date" max={typed.to} {...bind('from')} />
      <TextField label="Hasta" type="date" min={typed.from} {...bind('to')} />
      <CustomerIdField
        value={typed.customer ?? ''}
        onChange={(customer) => onChange({ customer })}
      />
    </div>
  );
}

function optionsOf(labels: [value: string, label: string][]): ReactNode {
  return labels.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
