import { clsx } from 'clsx';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_ICONS } from '../ui/feedback/Notice';
import styles from './Toaster.module.css';
import { useToastStore } from './toastStore';

export function Toaster(): ReactNode {
  const { toasts, dismiss } = useToastStore();
  return (
    <section className={styles.toaster} aria-label="Avisos" aria-live="polite" data-screen-only>
      {toasts.map(({ id, tone, message, cause, onUndo }) => {
        const Icon = TONE_ICONS[tone];
        return (
          <div
            key={id}
            className={clsx(styles.toast, styles[tone])}
            role={tone === 'success' ? undefined : 'alert'}
          >
            <Icon size={22} />
            <div>
              <p>{message}</p>
              {cause && <p>{cause}</p>}
            </div>
            {onUndo && (
              <button
                type="button"
                className={styles.undo}
                onClick={() => {
                  dismiss(id);
                  onUndo();
                }}
              >
                Deshacer
              </button>
            )}
            <button type="button" aria-label="Cerrar aviso" onClick={() => dismiss(id)}>
              <X size={18} />
            </button>
          </div>
        );
      })}
    </section>
  );
}
