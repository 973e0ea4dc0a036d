import type { ReactNode } from 'react';
import type { Overview } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { Notice } from '@/shared/ui/feedback/Notice';
import styles from './Notices.module.css';

/** Credentials for Wallet that have stopped working, or soon will. */
export function WalletNotices({ wallet }: Pick<Overview, 'wallet'>): ReactNode {
  const { appleCertificateState, appleCertificateExpiresAt, googleError } = wallet;
  const expiry = appleCertificateExpiresAt && formatMoment(appleCertificateExpiresAt);
  const remedy = (
    <p>
      Renuévalo en tu cuenta de Apple Developer, para el mismo Pass Type ID, y reinicia el servidor
      con el nuevo <code>--apple-pass-certificate</code> y su <code>--apple-pass-key</code>.
    </p>
  );
  return (
    <>
      {appleCertificateState === 'expiring' && (
        <Notice tone="alert">
          <p>
            <strong>El certificado de Apple Wallet vence el {expiry}</strong> Desde entonces no se
            podrán agregar pases, y los que ya existen dejarán de actualizarse.
          </p>
          {remedy}
        </Notice>
      )}
      {appleCertificateState === 'expired' && (
        <Notice tone="error">
          <p>
            <strong>El certificado de Apple Wallet venció el {expiry}</strong> No se pueden agregar
            pases, y los que ya existen no se actualizan.
          </p>
          {remedy}
        </Notice>
      )}
      {googleError && (
        <Notice tone="error">
          <p>
            <strong>No se pudo entrar a Google Wallet.</strong> Mientras tanto no se pueden agregar
            ni actualizar sus pases. Si no es una falla de Google, revisa{' '}
            <code>--google-wallet-key</code>, <code>--google-wallet-issuer</code> y que la cuenta de
            servicio tenga acceso al emisor.
          </p>
          <code className={styles.error}>{googleError}</code>
        </Notice>
      )}
    </>
  );
}
