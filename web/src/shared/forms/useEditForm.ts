import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useIsOnScreen } from '../hooks/useIsOnScreen';
import { refreshScreen } from '../live/refresh';
import { ask } from '../ui/dialogs/Questions';
import type { Outcome } from '../writes/write';
import {
  CALLED_OFF,
  type FormOptions,
  type FormState,
  namesIn,
  type Submitted,
  useForm,
} from './useForm';

const PRECONDITION_FAILED = 412;

interface EditFormOptions<Values> extends Pick<FormOptions<Values>, 'validate' | 'onDone'> {
  draft: string;
  /** What the server holds, and its `ETag`. Fields that are not being edited follow it. */
  saved: Values;
  etag: string | undefined;
  /** How a question names each field. */
  labels: Record<keyof Values, string>;
  /** How a question reads a value that is not plain text. */
  wordings?: Record<string, string>;
  /** The same, for values that are too many to list. */
  tell?: (name: keyof Values, value: Values[keyof Values] | undefined) => string;
  /** A last word before saving. Resolves to nothing to go on. */
  check?: (changes: Partial<Values>, values: Values) => Submitted;
  save: (changes: Partial<NoInfer<Values>>, version: { etag?: string }) => Outcome;
}

/** A form over something that others may change too. It sends only what was edited. */
export function useEditForm<Values extends object>(
  options: EditFormOptions<Values>,
): FormState<Values> {
  const { saved, draft, labels, wordings, tell, validate, check, save, onDone } = options;
  const latest = useRef(options);
  latest.current = options;
  const isOnScreen = useIsOnScreen();
  const [, render] = useState({});
  const form: FormState<Values> = useForm({ initial: saved, draft, validate, submit, onDone });

  async function submit(values: Values): Submitted {
    const changes: Partial<Values> = {};
    const known = { ...saved };
    for (const name of namesIn<Values>(form.edits)) {
      changes[name] = values[name];
      known[name] = form.edits[name]?.from ?? saved[name];
    }
    return (await check?.(changes, values)) ?? saveOver(known, changes);
  }

  /** Saves, asking first about any edited field that is no longer as the person knew it. */
  async function saveOver(known: Values, changes: Partial<Values>): Submitted {
    const { saved: current, etag } = latest.current;
    const clashes = namesIn<Values>(changes).filter(
      (name) => current[name] !== known[name] && current[name] !== changes[name],
    );
    const quote = (name: keyof Values, value: Values[keyof Values] | undefined): string => {
      const text = String(tell?.(name, value) ?? wordings?.[String(value)] ?? value);
      // A rule that names a gift has its quotes already.
      return text.startsWith('«') ? text : `«${text}»`;
    };
    const isAgreed =
      clashes.length === 0 ||
      (await ask({
        title: 'Alguien más cambió esto mientras editabas',
        details: clashes.map(
          (name) =>
            `${labels[name]}: ahora dice ${quote(name, current[name])}, y tú pusiste ${quote(name, changes[name])}.`,
        ),
        confirmLabel: 'Guardar lo mío',
      }));
    if (!isAgreed) return CALLED_OFF;

    const failure = await save(changes, { etag });
    if (failure?.problem?.status !== PRECONDITION_FAILED) return failure;
    await refreshScreen();
    flushSync(() => render({}));
    const hasNews = isOnScreen() && latest.current.etag !== etag;
    return hasNews ? saveOver(current, changes) : failure;
  }

  return form;
}
