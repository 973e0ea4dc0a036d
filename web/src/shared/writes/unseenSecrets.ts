import type { CreatedApiKey, RecoveryCodes, WebhookWithSecret } from '../api/types';
import { createStore } from '../store/createStore';

/** An answer that holds what the server will not show again. */
export type SecretAnswer = CreatedApiKey | WebhookWithSecret | RecoveryCodes;

/** In memory only, oldest first. Each waits here until the person says that they have it. */
export const useUnseenSecrets = createStore<{ answers: SecretAnswer[] }>(() => ({ answers: [] }));

export function showSecret(answer: SecretAnswer): void {
  useUnseenSecrets.setState(({ answers }) => ({ answers: [...answers, answer] }));
}

export function dismissSecret(answer: SecretAnswer): void {
  useUnseenSecrets.setState(({ answers }) => ({
    answers: answers.filter((each) => each !== answer),
  }));
}
