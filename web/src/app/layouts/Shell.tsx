import { clsx } from 'clsx';
import { Ellipsis, LogOut, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { NavLink } from 'react-router';
import { useSessionStore } from '@/shared/session/sessionStore';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Questions } from '@/shared/ui/dialogs/Questions';
import { Logo } from '@/shared/ui/layout/Logo';
import styles from './Shell.module.css';
import { SkipLink } from './SkipLink';
import { UnseenSecret } from './UnseenSecret';

/** How many items a phone's bottom bar holds. */
const BAR_SLOTS = 5;

/** A page to go to, or something to do. */
export type MenuItem = { label: string; icon: LucideIcon } & (
  | { to: string }
  | { action: () => void }
);

interface ShellProps {
  /** Says who is working, and where. */
  identity: ReactNode;
  items: MenuItem[];
  children: ReactNode;
}

/** The signed-in frame: a sidebar on a wide screen, a bottom bar on a phone. */
export function Shell({ identity, items, children }: ShellProps): ReactNode {
  const { account, signOut } = useSessionStore();
  const [isMoreOpen, setIsMoreOpen] = useState(false);
  const closeMore = (): void => setIsMoreOpen(false);
  // Only an owner unpairs a till, so it has no sign-in to end.
  const menu = account.value?.till
    ? items
    : [...items, { label: 'Cerrar Sesión', icon: LogOut, action: signOut }];
  const overflow = menu.length > BAR_SLOTS ? menu.slice(BAR_SLOTS - 1) : [];

  return (
    <div className={styles.shell}>
      <header className={styles.sidebar} data-screen-only>
        <SkipLink />
        <Logo />
        <div className={styles.identity}>{identity}</div>
        <nav aria-label="Principal" className={styles.menu}>
          {menu.map((item) => (
            <Item
              key={item.label}
              item={item}
              className={overflow.includes(item) ? styles.wideOnly : undefined}
            />
          ))}
          {overflow.length > 0 && (
            <Item
              item={{ label: 'Más', icon: Ellipsis, action: () => setIsMoreOpen(true) }}
              className={styles.phoneOnly}
            />
          )}
        </nav>
      </header>
      <main className={styles.main} tabIndex={-1}>
        {children}
      </main>
      <Questions />
      <UnseenSecret />
      {isMoreOpen && (
        <Dialog title="Más opciones" onClose={closeMore} closedby="any">
          <div className={styles.more}>
            {overflow.map((item) => (
              <Item key={item.label} item={item} onChosen={closeMore} />
            ))}
            <Button variant="secondary" onClick={closeMore}>
              Volver
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

interface ItemProps {
  item: MenuItem;
  className?: string;
  onChosen?: () => void;
}

function Item({ item, className, onChosen }: ItemProps): ReactNode {
  const props = {
    className: clsx(styles.item, className),
    onClick() {
      onChosen?.();
      if ('action' in item) item.action();
    },
    children: (
      <>
        <item.icon size={20} />
        {item.label}
      </>
    ),
  };
  return 'to' in item ? <NavLink to={item.to} {...props} /> : <button type="button" {...props} />;
}
