import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useSessionStore } from '@/shared/session/sessionStore';
import { Narrow } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { SecondFactorPanel } from './SecondFactorPanel';
import { SignInsPanel } from './SignInsPanel';

/** It is about the account alone, so it also serves an admin and someone with no business. */
export default function SecurityPage(): ReactNode {
  const { account, membership } = useSessionStore();
  const isInApp = useLocation().pathname.startsWith('/app');
  return (
    <Narrow>
      {isInApp && (
        <BackLink to="/app/ajustes">{membership ? 'Volver a Ajustes' : 'Volver'}</BackLink>
      )}
      <PageHeader title="Seguridad" description={account.value?.user.email} />
      <SecondFactorPanel />
      <SignInsPanel />
    </Narrow>
  );
}
