import type { ReactNode } from 'react';
import type { Invitation } from '../api/types';
import { formatMoment } from '../format/dates';
import { Button } from './Button';
import { Dialog } from './Dialog';
import { ShareLink } from './ShareLink';

interface InvitationDialogProps {
  invitation: Invitation;
  timeZone?: string;
  onClose: () => void;
  children: ReactNode;
}

export function InvitationDialog({
  invitation,
  timeZone,
  onClose,
  children,
}: InvitationDialogProps): ReactNode {
  return (
    <Dialog title="Invitación lista" onClose={onClose}>
      <p>{children}</p>
      <ShareLink
        label="Enlace de invitación"
        link={invitation.link}
        hint={`Sirve una sola vez y vence el ${formatMoment(invitation.expiresAt, timeZone)}`}
      >
        <Button onClick={onClose}>Listo</Button>
      </ShareLink>
    </Dialog>
  );
}
