import type { ReactNode } from 'react';
import type { Business } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import styles from './Ownership.module.css';
import { useOwnershipStore } from './ownershipStore';

interface PendingTransferProps {
  transfer: NonNullable<Business['transfer']>;
}

export function PendingTransfer({ transfer }: PendingTransferProps): ReactNode {
  const { business } = useWorkspace();
  const { members, cancelTransfer } = useOwnershipStore();
  const recipient = members.value?.items.find(({ id }) => id === transfer.memberId);
  return (
    <Notice tone="info">
      <p>
        Le ofreciste el negocio a {recipient?.name ?? 'alguien de tu equipo'}. Sigue siendo tuyo
        mientras no acepte, y la oferta vence el {formatMoment(transfer.expiresAt, business)}
      </p>
      <div className={styles.buttons}>
        <ActionButton variant="secondary" action={cancelTransfer}>
          Cancelar el traspaso
        </ActionButton>
      </div>
    </Notice>
  );
}
