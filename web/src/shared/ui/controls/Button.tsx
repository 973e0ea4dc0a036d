import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, type MouseEvent, type ReactNode, useState } from 'react';
import { Link, type LinkProps } from 'react-router';
import styles from './Button.module.css';

interface Appearance {
  variant?: 'primary' | 'secondary' | 'quiet' | 'success' | 'danger' | 'accent';
  size?: 'regular' | 'large';
  icon?: LucideIcon;
}

type ButtonProps = Appearance & ComponentProps<'button'> & { isBusy?: boolean };

/** A busy button ignores presses but, unlike a disabled one, keeps the keyboard's focus. */
export function Button({
  variant = 'primary',
  size = 'regular',
  icon: Icon,
  isBusy = false,
  onClick,
  children,
  ...props
}: ButtonProps): ReactNode {
  const ignorePress = (event: MouseEvent): void => event.preventDefault();
  return (
    <button
      type="button"
      className={clsx(styles.button, styles[variant], styles[size], !children && styles.iconOnly)}
      aria-disabled={isBusy || undefined}
      onClick={isBusy ? ignorePress : onClick}
      {...props}
    >
      {Icon && <Icon size={18} />}
      {children}
    </button>
  );
}

/** A button that is busy for as long as its action runs. */
export function ActionButton({
  action,
  ...props
}: ButtonProps & { action: () => Promise<unknown> }): ReactNode {
  const [isBusy, setIsBusy] = useState(false);

  async function run(): Promise<void> {
    setIsBusy(true);
    await action();
    setIsBusy(false);
  }

  return <Button isBusy={isBusy} onClick={run} {...props} />;
}

/** With `reloadDocument` it is a plain link, for downloads and e-mail addresses. */
export function ButtonLink({
  variant = 'primary',
  size = 'regular',
  icon: Icon,
  children,
  ...props
}: Appearance & LinkProps): ReactNode {
  return (
    <Link
      className={clsx(styles.button, styles[variant], styles[size], !children && styles.iconOnly)}
      {...props}
    >
      {Icon && <Icon size={18} />}
      {children}
    </Link>
  );
}
