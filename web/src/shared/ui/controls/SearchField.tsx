import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field, type TextFieldProps } from './Field';
import styles from './Field.module.css';

export function SearchField({ label, hint, ...props }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} isLabelHidden>
      {(control) => (
        <div className={styles.search}>
          <Search size={20} />
          <input type="search" autoComplete="off" maxLength={120} {...control} {...props} />
        </div>
      )}
    </Field>
  );
}
