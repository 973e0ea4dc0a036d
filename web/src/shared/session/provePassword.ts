import type { ApiClient } from '../api/client';
import type { Reply } from '../api/types';

/** Succeeds if this is the account's password. Only the right one gets as far as a second factor. */
export async function provePassword(
  client: ApiClient,
  body: { email: string; password: string },
): Promise<Reply<unknown>> {
  const answer = await client.POST('/auth/login', { body });
  return answer.error?.code === 'second_factor_required' ? {} : answer;
}
