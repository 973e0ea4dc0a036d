import { type SyntheticEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Failure } from '../api/failure';
import type { FieldError } from './rules';

export type FieldErrors<Values> = { [Name in keyof Values]?: FieldError };

/** Resolves to a failure for the form to show, or to nothing when all went well. */
type Submit<Values> = (values: Values) => Promise<Failure | undefined>;

interface FormOptions<Values> {
  initial: Values;
  validate?: (values: Values) => FieldErrors<Values>;
  submit: Submit<Values>;
}

export interface FieldBinding {
  name: string;
  value: string;
  error: FieldError;
  onChange: (event: { target: { value: string } }) => void;
}

export interface FormStatus {
  failure: Failure | undefined;
  isSubmitting: boolean;
  onSubmit: (event: SyntheticEvent<HTMLFormElement>) => void;
}

interface FormState<Values> extends FormStatus {
  values: Values;
  change: (changes: Partial<Values>) => void;
  field: (name: keyof Values & string) => FieldBinding;
  /** Submits in another way than the usual one, from a second button. */
  submitFrom: (control: Element, submit: Submit<Values>) => Promise<void>;
  reset: () => void;
}

/** A form that stays quiet until it is first submitted, and from then on checks every keystroke. */
export function useForm<Values extends object>({
  initial,
  validate,
  submit,
}: FormOptions<Values>): FormState<Values> {
  const [values, setValues] = useState(initial);
  const [wasTried, setWasTried] = useState(false);
  const [isSubmitting, setIsSubmitting] = useState(false);
  const [refusal, setRefusal] = useState<{ failure: Failure; values: Values }>();

  const errors: FieldErrors<Values> = validate?.(values) ?? {};
  const isAboutFields = Object.keys(refusal?.failure.fields ?? {}).some((name) => name in values);

  function change(changes: Partial<Values>): void {
    setValues((current) => ({ ...current, ...changes }));
  }

  function field(name: keyof Values & string): FieldBinding {
    const isAsRefused = refusal?.values[name] === values[name];
    const serverError = isAsRefused ? refusal?.failure.fields?.[name] : undefined;
    return {
      name,
      value: String(values[name]),
      error: (wasTried ? errors[name] : undefined) ?? serverError,
      onChange: ({ target }) => setValues((current) => ({ ...current, [name]: target.value })),
    };
  }

  function onSubmit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    submitFrom(event.currentTarget, submit);
  }

  async function submitFrom(control: Element, send: Submit<Values>): Promise<void> {
    if (isSubmitting) return;
    flushSync(() => {
      setWasTried(true);
      setRefusal(undefined);
    });
    if (!Object.values(errors).some(Boolean)) {
      setIsSubmitting(true);
      const failure = await send(values);
      flushSync(() => {
        setIsSubmitting(false);
        setRefusal(failure && { failure, values });
      });
    }
    control.closest('form')?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }

  function reset(): void {
    setValues(initial);
    setWasTried(false);
  }

  const failure = isAboutFields ? undefined : refusal?.failure;
  return { values, failure, isSubmitting, change, field, onSubmit, submitFrom, reset };
}
