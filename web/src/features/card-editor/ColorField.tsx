import type { ReactNode } from 'react';
import type { FieldBinding } from '@/shared/forms/useForm';
import { TextField } from '@/shared/ui/controls/Field';
import styles from './ColorField.module.css';

interface ColorFieldProps {
  field: FieldBinding;
  /** The colour on the preview, which is valid even while the typed one is not. */
  shownColor: string;
}

export function ColorField({ field, shownColor }: ColorFieldProps): ReactNode {
  return (
    <div className={styles.color}>
      <TextField
        label="Color de la Tarjeta"
        maxLength={7}
        autoComplete="off"
        spellCheck={false}
        {...field}
      />
      <input
        type="color"
        aria-label="Elegir otro tono"
        value={shownColor}
        onChange={field.onChange}
      />
    </div>
  );
}
