import type { Problem } from './types';

/** What a person is told when something could not be done. */
export interface Failure {
  message: string;
  /** The reason, when knowing it helps. */
  cause?: string;
  /** Messages for a form's fields, by name. A form that has one of them shows it instead. */
  fields?: Record<string, string>;
  /** What the server said, for a caller that has a remedy. */
  problem?: Problem;
}

const FIELD_CONFLICTS: Record<string, Failure['fields']> = {
  email_taken: { email: 'Este email ya está registrado.' },
  phone_taken: { phone: 'Este número de teléfono ya está registrado.' },
};

export function failureOf(problem: Problem, message: string): Failure {
  const addsNothing = problem.status === 500 || problem.detail === message;
  return {
    message,
    problem,
    cause: addsNothing ? undefined : problem.detail,
    fields: FIELD_CONFLICTS[problem.code] ?? problem.errors ?? undefined,
  };
}
