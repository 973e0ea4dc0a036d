import { KeyRound, LockKeyhole, Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EmailForm } from '@/features/settings/EmailForm';
import { PasswordForm } from '@/features/settings/PasswordForm';
import type { Account } from '@/shared/session/account';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Note } from '@/shared/ui/layout/Layout';
import type { MenuItem } from './Shell';

/** What an account needs when it is outside any business and its Ajustes. */
export function useAccountMenu(
  { user }: Account,
  securityPath: string,
): { items: MenuItem[]; dialog: ReactNode } {
  const [opened, setOpened] = useState<'email' | 'password'>();
  const close = (): void => setOpened(undefined);
  const dialogs = {
    email: (
      <Dialog title="Tu email" onClose={close}>
        <Note>Hoy entras con {user.email}.</Note>
        <EmailForm key={user.email} onClose={close} />
      </Dialog>
    ),
    password: (
      <Dialog title="Tu contraseña" onClose={close}>
        <PasswordForm onClose={close} />
      </Dialog>
    ),
  };
  return {
    items: [
      { label: 'Seguridad', icon: LockKeyhole, to: securityPath },
      { label: 'Email', icon: Mail, action: () => setOpened('email') },
      { label: 'Contraseña', icon: KeyRound, action: () => setOpened('password') },
    ],
    dialog: opened && dialogs[opened],
  };
}
