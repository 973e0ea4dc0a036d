import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { saveFile } from '@/shared/device/saveFile';
import { useSessionStore } from '@/shared/session/sessionStore';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { CopyButton } from '@/shared/ui/sharing/CopyButton';
import styles from './Security.module.css';

interface RecoveryCodesDialogProps {
  codes: string[];
  onClose: () => void;
}

export function RecoveryCodesDialog({ codes, onClose }: RecoveryCodesDialogProps): ReactNode {
  const email = useSessionStore(({ account }) => account.value?.user.email);
  const text = `Códigos de Lealtad para ${email} en ${location.host}\n\n${codes.join('\n')}\n`;
  const download = (): void =>
    saveFile('lealtad-codigos.txt', new Blob([text], { type: 'text/plain' }));

  return (
    <Dialog title="Tus códigos de recuperación" onClose={onClose} closedby="none">
      <Notice tone="alert">Guárdalos fuera de tu celular: no se vuelven a mostrar.</Notice>
      <ul className={styles.codes} aria-label="Códigos de recuperación">
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <Note>Si pierdes tu celular, cada uno te deja entrar una vez.</Note>
      <Actions>
        <CopyButton text={text} label="Copiar" successMessage="Se copiaron al portapapeles." />
        <Button variant="secondary" icon={Download} onClick={download}>
          Descargar
        </Button>
        <Button onClick={onClose}>Ya los guardé</Button>
      </Actions>
    </Dialog>
  );
}
