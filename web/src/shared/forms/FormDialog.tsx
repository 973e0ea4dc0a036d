import type { ReactNode } from 'react';
import { Button } from '../ui/controls/Button';
import { Dialog } from '../ui/dialogs/Dialog';
import { Form } from './Form';
import type { FormStatus } from './useForm';

interface FormDialogProps {
  title: string;
  form: FormStatus;
  submitLabel: string;
  onClose: () => void;
  children: ReactNode;
}

/** A short form in a modal. Closing it discards what was typed. */
export function FormDialog({
  title,
  form,
  submitLabel,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  function cancel(): void {
    form.reset();
    onClose();
  }

  return (
    <Dialog title={title} onClose={cancel}>
      <Form
        form={form}
        submitLabel={submitLabel}
        secondaryAction={
          <Button variant="secondary" onClick={cancel}>
            Cancelar
          </Button>
        }
      >
        {children}
      </Form>
    </Dialog>
  );
}
