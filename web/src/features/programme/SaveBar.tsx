import type { ReactNode } from 'react';
import { Button } from '@/shared/ui/controls/Button';
import { FailureNotice } from '@/shared/ui/feedback/Notice';
import styles from './Programme.module.css';
import type { RuleProps } from './Rule';

/** Stays under the thumb for as long as something is unsaved. */
export function SaveBar({ form, onWhatIf }: RuleProps & { onWhatIf: () => void }): ReactNode {
  const isEdited = Object.keys(form.edits).length > 0;
  return (
    <div className={styles.saveBar} data-edited={isEdited}>
      {form.failure && <FailureNotice failure={form.failure} />}
      <p role="status">
        {isEdited ? 'Tienes cambios sin guardar.' : 'No hay cambios por guardar.'}
      </p>
      <div className={styles.saveButtons}>
        {isEdited && (
          <>
            <Button variant="quiet" onClick={form.reset}>
              Descartar
            </Button>
            <span className={styles.toWhatIf}>
              <Button variant="secondary" onClick={onWhatIf}>
                ¿Y si…?
              </Button>
            </span>
          </>
        )}
        <Button type="submit" isBusy={form.isSubmitting}>
          {form.isSubmitting ? 'Guardando...' : 'Guardar'}
        </Button>
      </div>
    </div>
  );
}
