import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Overview } from '@/shared/api/types';
import { countOf, shortId } from '@/shared/format/text';
import { Notice } from '@/shared/ui/feedback/Notice';
import { JobNotices } from './JobNotices';
import { mailBeingRetried } from './troubledJobs';
import { WalletNotices } from './WalletNotices';

/** What the operator must attend to. A healthy platform shows nothing here. */
export function HealthNotices({
  mail,
  jobs,
  wallet,
  pausedProjections,
}: Pick<Overview, 'mail' | 'jobs' | 'wallet' | 'pausedProjections'>): ReactNode {
  const retried = mailBeingRetried({ mail, jobs });
  return (
    <>
      {mail.transport === 'files' && (
        <Notice tone="alert">
          <p>
            <strong>Los correos no se están enviando.</strong> Se guardan en la carpeta{' '}
            <code>outbox</code> del servidor. Para enviarlos, inícialo con <code>--smtp-url</code>.
          </p>
        </Notice>
      )}
      {retried && (
        <Notice tone="error">
          <p>
            <strong>El correo está fallando.</strong> Hay {countOf(retried.waiting, 'mensaje')} en
            espera; se reintentará el envío.
          </p>
          {retried.lastError && <code>{retried.lastError}</code>}
        </Notice>
      )}
      <WalletNotices wallet={wallet} />
      <JobNotices jobs={jobs} />
      {pausedProjections.map(({ businessId, projection, position, reason }) => (
        <Notice key={`${businessId} ${projection}`} tone="error">
          <p>
            <strong>Proyección en pausa:</strong> <code>{projection}</code> se detuvo en la posición{' '}
            {position} del{' '}
            <Link to={`/admin/auditoria/${businessId}`}>negocio {shortId(businessId)}</Link>.
          </p>
          <code>{reason}</code>
        </Notice>
      ))}
    </>
  );
}
