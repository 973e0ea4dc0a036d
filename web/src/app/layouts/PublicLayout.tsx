import type { ReactNode } from 'react';
import { Link, NavLink, Outlet } from 'react-router';
import { recall } from '@/shared/device/storage';
import type { Account } from '@/shared/session/account';
import { ACCOUNT_KEY, useSessionStore } from '@/shared/session/sessionStore';
import { useSiteStore } from '@/shared/site/siteStore';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Logo } from '@/shared/ui/layout/Logo';
import styles from './PublicLayout.module.css';
import { SkipLink } from './SkipLink';

export default function PublicLayout(): ReactNode {
  const operatorName = useSiteStore(({ site }) => site?.operatorName);
  const account = useLikelyAccount();
  const isPerson = account && !account.till;
  return (
    <>
      <header className={styles.header}>
        <SkipLink />
        <Link to="/" className={styles.home}>
          <Logo />
        </Link>
        <nav aria-label="Principal" className={styles.links}>
          <NavLink to="/pricing">Precios</NavLink>
          <NavLink to="/terminos">Términos</NavLink>
          {!isPerson && <NavLink to="/login">Iniciar Sesión</NavLink>}
        </nav>
        {account ? (
          <ButtonLink to="/app" variant="secondary">
            {isPerson ? 'Mi cuenta' : 'Mi caja'}
          </ButtonLink>
        ) : (
          <ButtonLink to="/register">Registrarse</ButtonLink>
        )}
      </header>
      <main className={styles.main} tabIndex={-1}>
        <Outlet />
      </main>
      <footer className={styles.footer}>
        <p>Lealtad{operatorName && ` · Operado por ${operatorName}`}</p>
        <nav aria-label="Más información" className={styles.links}>
          <Link to="/terminos">Términos</Link>
          <Link to="/pricing">Precios</Link>
          <Link to="/docs/guia">Documentación</Link>
        </nav>
      </footer>
    </>
  );
}

/** Most public pages never ask the server who is signed in, so the device's memory stands in. */
function useLikelyAccount(): Account | null | undefined {
  const account = useSessionStore((state) => state.account);
  return account.status === 'ready' ? account.value : recall<Account>(ACCOUNT_KEY);
}
