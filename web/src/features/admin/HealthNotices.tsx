import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Overview } from '@/shared/api/types';
import { countOf, shortId } from '@/shared/format/text';
import { Notice } from '@/shared/ui/Notice';

/** What the operator must attend to. A healthy platform shows nothing here. */
export function HealthNotices({
  mail,
  pausedProjections,
}: Pick<Overview, 'mail' | 'pausedProjections'>): ReactNode {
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
      {mail.failing > 0 && (
        <Notice tone="error">
          <p>
            <strong>El correo está fallando.</strong> Hay {countOf(mail.waiting, 'mensaje')} en
            espera; se reintentará el envío.
          </p>
          {mail.lastError && <code>{mail.lastError}</code>}
        </Notice>
      )}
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
