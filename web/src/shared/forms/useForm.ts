import { type SyntheticEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Failure } from '../api/failure';
import { useIsOnScreen } from '../hooks/useIsOnScreen';
import { dropKept, useKept } from '../hooks/useKept';
import { toast } from '../toasts/toastStore';
import type { FieldError } from './rules';

export type FieldErrors<Values> = { [Name in keyof Values]?: FieldError };

/** What a submission resolves to when the person called it off: the form stays as it is. */
export const CALLED_OFF = 'called off';

/** A failure for the form to show, or nothing when all went well. */
export type Submitted = Promise<Failure | typeof CALLED_OFF | undefined>;

export interface FormOptions<Values> {
  /** What each field shows until it is edited. It may change while the form is open. */
  initial: Values;
  /** With a name, what was typed is still there on coming back to the form. */
  draft?: string;
  validate?: (values: Values) => FieldErrors<Values>;
  submit: (values: Values) => Submitted;
  /** Called after a submission that went well, if the form is still on screen. */
  onDone?: (values: Values) => void;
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
  /** Whether it opened with what was typed on an earlier visit. */
  isRestored: boolean;
  onSubmit: (event: SyntheticEvent<HTMLFormElement>) => void;
  reset: () => void;
}

/** For each field that was edited: what it holds, and what it showed before that. */
export type Edits<Values> = { [Name in keyof Values]?: { from: Values[Name]; to: Values[Name] } };

export interface FormState<Values> extends FormStatus {
  values: Values;
  edits: Edits<Values>;
  change: (changes: Partial<Values>) => void;
  field: (name: keyof Values & string) => FieldBinding;
  /** Submits from a second button, which leads somewhere else. */
  submitFrom: (control: Element, onDone: (values: Values) => void) => Promise<void>;
}

/** A form that stays quiet until it is first submitted, and from then on checks every keystroke. */
export function useForm<Values extends object>({
  initial,
  draft,
  validate,
  submit,
  onDone,
}: FormOptions<Values>): FormState<Values> {
  const [edits, setEdits] = useKept<Edits<Values>>(draft, {});
  const [isRestored, setIsRestored] = useState(Object.keys(edits).length > 0);
  const [wasTried, setWasTried] = useState(false);
  const [isSubmitting, setIsSubmitting] = useState(false);
  const [refusal, setRefusal] = useState<{ failure: Failure; values: Values }>();
  const isOnScreen = useIsOnScreen();

  const values = { ...initial };
  for (const name of namesIn(edits)) values[name] = edits[name]?.to ?? initial[name];
  const errors: FieldErrors<Values> = validate?.(values) ?? {};
  const isAboutFields = Object.keys(refusal?.failure.fields ?? {}).some((name) => name in values);

  function change(changes: Partial<Values>): void {
    setEdits((current) => {
      const next = { ...current };
      for (const name of namesIn(changes)) {
        const to = changes[name] as Values[typeof name];
        if (to === initial[name]) delete next[name];
        else next[name] = { from: current[name]?.from ?? initial[name], to };
      }
      return next;
    });
  }

  function field(name: keyof Values & string): FieldBinding {
    const isAsRefused = refusal?.values[name] === values[name];
    const serverError = isAsRefused ? refusal?.failure.fields?.[name] : undefined;
    return {
      name,
      value: String(values[name]),
      error: (wasTried ? errors[name] : undefined) ?? serverError,
      onChange: ({ target }) => change({ [name]: target.value } as Partial<Values>),
    };
  }

  function onSubmit(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    submitFrom(event.currentTarget, onDone);
  }

  async function submitFrom(control: Element, next?: (values: Values) => void): Promise<void> {
    if (isSubmitting) return;
    flushSync(() => {
      setWasTried(true);
      setRefusal(undefined);
    });
    if (!Object.values(errors).some(Boolean)) {
      setIsSubmitting(true);
      const result = await submit(values);
      const failure = result === CALLED_OFF ? undefined : result;
      if (!result) dropKept(draft);
      if (!isOnScreen()) return failure && toast.failure(failure);
      flushSync(() => {
        setIsSubmitting(false);
        setRefusal(failure && { failure, values });
        if (!result) startAfresh(edits);
        if (!result) next?.(values);
      });
    }
    control.closest('form')?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }

  /** Drops these edits, and keeps any that were made since. */
  function startAfresh(spent: Edits<Values>): void {
    setEdits((current) => {
      const next = { ...current };
      for (const name of namesIn(current)) {
        const [before, now] = [spent[name], current[name]];
        if (before === now) delete next[name];
        else if (before && now) next[name] = { from: before.to, to: now.to };
      }
      return next;
    });
    setWasTried(false);
    setIsRestored(false);
  }

  function reset(): void {
    dropKept(draft);
    startAfresh(edits);
  }

  const failure = isAboutFields ? undefined : refusal?.failure;
  return {
    values,
    edits,
    failure,
    isSubmitting,
    isRestored,
    change,
    field,
    onSubmit,
    submitFrom,
    reset,
  };
}

export function namesIn<Values>(record: { [Name in keyof Values]?: unknown }): (keyof Values)[] {
  return Object.keys(record) as (keyof Values)[];
}
