import { isOutage, isStale } from '../api/transport';
import type { Problem, Reply } from '../api/types';
import { oneAtATime } from './oneAtATime';
import { LOADING, type Remote, ready } from './remote';

const RETRY_AFTER_MS = 5_000;

/** Keeps one field of a store equal to what the server has, for as long as it is on screen. */
export interface Loader<Subject, Value = unknown> {
  open: (subject: Subject) => Promise<unknown>;
  /** Reads it again. What is shown stays meanwhile, and also if there is no answer. */
  refresh: () => Promise<unknown>;
  /** Shows a value that came another way, such as in a write's answer. */
  put(value: Value): void;
  close: () => void;
}

export interface LoaderOptions<Subject, Value> {
  read: (subject: Subject) => Promise<Reply<Value>>;
  keep: (remote: Remote<Value>, subject: Subject) => void;
  /** What to show until the server answers, in place of a spinner. */
  meanwhile?: (subject: Subject) => Value | undefined;
  /** Called when a failure first takes the subject's place on screen. */
  onFailure?: (problem: Problem, subject: Subject) => void;
}

/** One subject's time on screen. An answer that outlives it is dropped. */
interface Viewing<Subject> {
  subject: Subject;
  status: Remote<unknown>['status'];
  /** How many values were put. One that comes during a read may be newer than its answer. */
  puts: number;
  refresh: () => Promise<unknown>;
}

export function loaderOf<Value, Subject = void>({
  read,
  keep,
  meanwhile,
  onFailure,
}: LoaderOptions<Subject, Value>): Loader<Subject, Value> {
  let current: Viewing<Subject> | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function show(viewing: Viewing<Subject>, remote: Remote<Value>): void {
    viewing.status = remote.status;
    keep(remote, viewing.subject);
  }

  async function load(viewing: Viewing<Subject>): Promise<void> {
    if (viewing !== current) return;
    const { puts, subject } = viewing;
    const answer = await read(subject);
    if (viewing !== current) return;
    if (viewing.puts !== puts) return load(viewing);

    const mayImprove = answer.error ? isOutage(answer.error) : isStale(answer.response);
    clearTimeout(retry);
    if (mayImprove) retry = setTimeout(viewing.refresh, RETRY_AFTER_MS);
    if (!answer.error) return show(viewing, ready(answer.data as Value));
    if (mayImprove && viewing.status === 'ready') return;
    if (viewing.status !== 'failed') onFailure?.(answer.error, subject);
    show(viewing, { status: 'failed', problem: answer.error });
  }

  return {
    open(subject) {
      const refresh = oneAtATime(() => load(viewing));
      const viewing: Viewing<Subject> = { subject, status: 'loading', puts: 0, refresh };
      const standIn = meanwhile?.(subject);
      current = viewing;
      show(viewing, standIn === undefined ? LOADING : ready(standIn));
      return refresh();
    },

    refresh: async () => current?.refresh(),

    put(value) {
      if (!current) return;
      current.puts++;
      show(current, ready(value));
    },

    close() {
      if (current) show(current, LOADING);
      current = undefined;
    },
  };
}
