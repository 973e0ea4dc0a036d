import dialogPolyfill from 'dialog-polyfill';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { shieldDialog } from '../../writes/secondTap';
import { ActionButton, Button } from '../controls/Button';
import { Actions } from '../layout/Layout';
import styles from './Dialog.module.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** With `any`, a tap outside closes it too. With `none`, not even Escape or going back does. */
  closedby?: 'any' | 'none';
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, onClose, closedby, children }: DialogProps): ReactNode {
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return undefined;
    // Safari has had <dialog> only since 15.4. Where it exists, this does nothing.
    dialogPolyfill.registerDialog(element);
    element.showModal();
    shieldDialog(element);
    // Closing it before it leaves the page is what returns the focus to its opener.
    return () => {
      if (element.open) element.close();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      className={styles.dialog}
      aria-labelledby={titleId}
      closedby={closedby}
      onCancel={(event) => closedby === 'none' && event.preventDefault()}
      onClose={() => dialog.current?.open === false && onClose()}
    >
      <h2 id={titleId}>{title}</h2>
      {children}
    </dialog>
  );
}

interface ConfirmDialogProps extends DialogProps {
  confirmLabel: string;
  variant?: 'danger' | 'primary';
  onConfirm: () => Promise<unknown>;
}

export function ConfirmDialog({
  title,
  confirmLabel,
  variant = 'danger',
  onConfirm,
  onClose,
  children,
}: ConfirmDialogProps): ReactNode {
  async function confirm(): Promise<void> {
    await onConfirm();
    onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Actions>
        <Button variant="secondary" onClick={onClose}>
          Cancelar
        </Button>
        <ActionButton variant={variant} action={confirm}>
          {confirmLabel}
        </ActionButton>
      </Actions>
    </Dialog>
  );
}
