import type { ReactNode } from 'react';
import { Button } from '../ui/controls/Button';
import { FailureNotice, Notice } from '../ui/feedback/Notice';
import { Actions, Stack } from '../ui/layout/Layout';
import type { FormStatus } from './useForm';

interface FormProps {
  form: FormStatus;
  submitLabel: string;
  busyLabel?: string;
  /** Makes the button as wide as the form, when submitting is all that the page is for. */
  isProminent?: boolean;
  secondaryAction?: ReactNode;
  children: ReactNode;
}

/** Fields, then what went wrong, then the buttons. */
export function Form({
  form,
  submitLabel,
  busyLabel = 'Guardando...',
  isProminent,
  secondaryAction,
  children,
}: FormProps): ReactNode {
  const submitButton = (
    <Button type="submit" size={isProminent ? 'large' : 'regular'} isBusy={form.isSubmitting}>
      {form.isSubmitting ? busyLabel : submitLabel}
    </Button>
  );
  return (
    <form noValidate onSubmit={form.onSubmit}>
      <Stack>
        {form.isRestored && (
          <Notice tone="info">
            <p>Aquí sigue lo que dejaste a medias. Aún no se ha guardado.</p>
            <Button variant="quiet" onClick={form.reset}>
              Descartarlo
            </Button>
          </Notice>
        )}
        {children}
        {form.failure && <FailureNotice failure={form.failure} />}
        {isProminent ? (
          submitButton
        ) : (
          <Actions>
            {secondaryAction}
            {submitButton}
          </Actions>
        )}
      </Stack>
    </form>
  );
}
