import { ChevronDown, CircleAlert } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import styles from './Field.module.css';

interface Labelling {
  label: string;
  isLabelHidden?: boolean;
  hint?: string;
  error?: string;
}

interface ControlProps {
  id: string;
  className: string | undefined;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

export type TextFieldProps = Labelling & ComponentProps<'input'>;

export function TextField({
  label,
  isLabelHidden,
  hint,
  error,
  ...props
}: TextFieldProps): ReactNode {
  return (
    <Field {...{ label, isLabelHidden, hint, error }}>
      {(control) => <input {...control} {...props} />}
    </Field>
  );
}

export function SelectField({
  label,
  isLabelHidden,
  hint,
  error,
  ...props
}: Labelling & ComponentProps<'select'>): ReactNode {
  return (
    <Field {...{ label, isLabelHidden, hint, error }}>
      {(control) => (
        <div className={styles.select}>
          <select {...control} {...props} />
          <ChevronDown size={18} />
        </div>
      )}
    </Field>
  );
}

export function Field({
  label,
  isLabelHidden,
  hint,
  error,
  children,
}: Labelling & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const noteId = `${id}-note`;
  return (
    <div className={styles.field}>
      <label htmlFor={id} className={isLabelHidden ? 'visually-hidden' : styles.label}>
        {label}
      </label>
      {children({
        id,
        className: styles.control,
        'aria-invalid': Boolean(error),
        'aria-describedby': error || hint ? noteId : undefined,
      })}
      {error && (
        <p id={noteId} className={styles.error} role="alert">
          <CircleAlert size={16} />
          {error}
        </p>
      )}
      {hint && !error && (
        <p id={noteId} className={styles.hint}>
          {hint}
        </p>
      )}
    </div>
  );
}
