import type { ReactNode } from 'react';
import type { Invitation } from '../../api/types';
import { type Clock, formatMoment } from '../../format/dates';
import { Button } from '../controls/Button';
import { ShareLink } from '../sharing/ShareLink';
import { Dialog } from './Dialog';

interface InvitationDialogProps {
  invitation: Invitation;
  clock?: Clock;
  onClose: () => void;
  children: ReactNode;
}

export function InvitationDialog({
  invitation,
  clock,
  onClose,
  children,
}: InvitationDialogProps): ReactNode {
  return (
    <Dialog title="Invitación lista" onClose={onClose}>
      <p>{children}</p>
      <ShareLink
        label="Enlace de invitación"
        link={invitation.link}
        hint={`Sirve una sola vez y vence el ${formatMoment(invitation.expiresAt, clock)}`}
      >
        <Button onClick={onClose}>Listo</Button>
      </ShareLink>
    </Dialog>
  );
}
