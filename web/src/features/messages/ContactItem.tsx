import { MessageCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PromotionContact } from '@/shared/api/types';
import { type Clock, formatMoment } from '@/shared/format/dates';
import { whatsAppLink } from '@/shared/format/whatsApp';
import { formatPhone } from '@/shared/forms/phone';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, ButtonLink } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Actions } from '@/shared/ui/layout/Layout';
import type { ContactRow } from './contactRows';
import { type ContactList, useContactsStore } from './contactsStore';
import styles from './Messages.module.css';

const OBSTACLES: Record<NonNullable<PromotionContact['blockedBy']>, string> = {
  declined: 'Ya no quiere recibir promociones.',
  resting: 'Recibió otra promoción en los últimos 7 días.',
  returned: 'Ya volvió: no hace falta escribirle.',
  hours: 'Podrás escribirle de 9:00 a 20:00.',
  ended: 'La promoción se detuvo.',
};

export function ContactItem({ row, list }: { row: ContactRow; list: ContactList }): ReactNode {
  const { business } = useWorkspace();
  const { writeTo, unmark } = useContactsStore();
  const [isPending, setIsPending] = useState(false);
  const { contact } = row;
  // The stream may tell of this screen's own write before its answer does.
  const left = isPending && row.left === 'elsewhere' ? undefined : row.left;
  const { name, phone, text, contactedAt, blockedBy } = contact;
  const isOthers = left === 'elsewhere' || left === 'beaten';
  const isMarked = Boolean(contactedAt) && !isOthers;
  // Only the screen that marked someone may open their chat, so two people never both write.
  const mayOpen = isMarked && left === 'here';

  async function run(change: typeof writeTo): Promise<void> {
    setIsPending(true);
    await change(list, contact);
    setIsPending(false);
  }

  return (
    <li>
      <div className={styles.contact}>
        <Entry title={name}>{formatPhone(phone)}</Entry>
        <p role="status" data-marked={isMarked}>
          {tellRow({ contact, left }, business)}
        </p>
        <Actions>
          {mayOpen && (
            <ButtonLink
              to={whatsAppLink(phone, text)}
              target="_blank"
              rel="noreferrer"
              variant="secondary"
              aria-label={`Abrir WhatsApp con ${name}`}
            >
              Abrir WhatsApp
            </ButtonLink>
          )}
          {isMarked ? (
            <ActionButton
              key="unmark"
              variant="quiet"
              aria-label={`Desmarcar a ${name}`}
              action={() => run(unmark)}
            >
              Desmarcar
            </ActionButton>
          ) : (
            <ActionButton
              key="write"
              variant="success"
              icon={MessageCircle}
              disabled={isOthers || Boolean(blockedBy) || list.contacted}
              aria-label={`Escribir a ${name}`}
              action={() => run(writeTo)}
            >
              Escribir
            </ActionButton>
          )}
        </Actions>
      </div>
    </li>
  );
}

function tellRow({ contact, left }: ContactRow, clock: Clock): string {
  const { contactedAt, blockedBy, text } = contact;
  if (left === 'elsewhere') return 'Salió de esta lista. Quizá alguien más la está usando.';
  if (left === 'beaten') return 'Ya se había marcado en otro dispositivo.';
  if (contactedAt) return `Se marcó el ${formatMoment(contactedAt, clock)}`;
  if (left === 'here') return 'Volvió a la lista «Por escribir».';
  return blockedBy ? OBSTACLES[blockedBy] : text;
}
