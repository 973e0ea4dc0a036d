import { useLoad } from '@/shared/hooks/useLoad';
import { type Account, useSessionStore } from '@/shared/session/sessionStore';

/** Whoever turns out to be signed in already. The forms do not wait for the answer. */
export function useAccount(): Account | undefined {
  const { account, restore } = useSessionStore();
  useLoad(restore);
  return account.value ?? undefined;
}
