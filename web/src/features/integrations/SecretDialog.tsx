import type { ReactNode } from 'react';
import type { CreatedApiKey, WebhookWithSecret } from '@/shared/api/types';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { CopyableValue } from '@/shared/ui/sharing/CopyableValue';

interface SecretDialogProps {
  answer: CreatedApiKey | WebhookWithSecret;
  onClose: () => void;
}

export function SecretDialog({ answer, onClose }: SecretDialogProps): ReactNode {
  if ('key' in answer) {
    return (
      <Dialog
        key={answer.key}
        title={`Tu clave «${answer.name}»`}
        onClose={onClose}
        closedby="none"
      >
        <Notice tone="alert">Cópiala ahora: no se vuelve a mostrar.</Notice>
        <CopyableValue label="Clave de API" value={answer.key} copyLabel="Copiar clave" />
        <Note>Cuídala como una contraseña. Si la pierdes, revócala y crea otra.</Note>
        <Actions>
          <Button onClick={onClose}>Ya la guardé</Button>
        </Actions>
      </Dialog>
    );
  }
  return (
    <Dialog key={answer.secret} title="El secreto de tu webhook" onClose={onClose} closedby="none">
      <Notice tone="alert">Cópialo ahora: no se vuelve a mostrar.</Notice>
      <CopyableValue label="Secreto" value={answer.secret} copyLabel="Copiar secreto" />
      <Note>
        Con él, {new URL(answer.url).host} comprueba que cada evento viene de tu negocio.{' '}
        {answer.rotatedAt ? 'El anterior sirve un día más.' : 'Si lo pierdes, puedes cambiarlo.'}
      </Note>
      <Actions>
        <Button onClick={onClose}>Ya lo guardé</Button>
      </Actions>
    </Dialog>
  );
}
