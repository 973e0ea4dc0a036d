import { type ReactNode, useEffect } from 'react';
import { SecretDialog } from '@/features/integrations/SecretDialog';
import { RecoveryCodesDialog } from '@/features/security/RecoveryCodesDialog';
import { dismissSecret, useUnseenSecrets } from '@/shared/writes/unseenSecrets';

/** Shows what the server tells only once, over whichever page is open when its answer comes. */
export function UnseenSecret(): ReactNode {
  const answer = useUnseenSecrets(({ answers }) => answers[0]);
  useEffect(() => {
    if (!answer) return;
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [answer]);
  if (!answer) return null;
  const dismiss = (): void => dismissSecret(answer);
  return 'recoveryCodes' in answer ? (
    <RecoveryCodesDialog codes={answer.recoveryCodes} onClose={dismiss} />
  ) : (
    <SecretDialog answer={answer} onClose={dismiss} />
  );
}
