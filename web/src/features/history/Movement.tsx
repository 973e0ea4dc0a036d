import { Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { HistoryEntry } from '@/shared/api/types';
import { describeActor, describeEvent } from '@/shared/events/describeEvent';
import { TimelineItem, toneOf } from '@/shared/events/Timeline';
import { formatMoment } from '@/shared/format/dates';
import { Form } from '@/shared/forms/Form';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { Entry } from '@/shared/ui/data/Entry';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Badge, type Tone } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { useHistoryStore } from './historyStore';
import styles from './Movement.module.css';

const HOLD_STATES: Record<NonNullable<HistoryEntry['hold']>, { tone: Tone; label: string }> = {
  waiting: { tone: 'alert', label: 'Espera aprobación' },
  approved: { tone: 'success', label: 'Aprobado' },
  declined: { tone: 'info', label: 'Rechazado' },
  cancelled: { tone: 'info', label: 'Cancelado' },
};

export function Movement({ entry }: { entry: HistoryEntry }): ReactNode {
  const { business } = useWorkspace();
  const [isUndoing, setIsUndoing] = useState(false);
  const { icon, sentence, details } = describeEvent(entry, { note: entry.note, clock: business });
  const change = `${entry.change > 0 ? '+' : '−'}${Math.abs(entry.change)}`;
  const hold = entry.hold && HOLD_STATES[entry.hold];

  return (
    <TimelineItem
      icon={icon}
      tone={entry.reversed ? 'plain' : toneOf(entry.type)}
      aside={
        <Entry title={entry.change === 0 ? '' : change}>
          {entry.fromMergedCard ? 'En la otra' : 'Saldo'}: {entry.balance}
        </Entry>
      }
    >
      <Entry title={sentence}>
        <time dateTime={entry.at}>{formatMoment(entry.at, business)}</time> ·{' '}
        {describeActor(entry.actor, entry.actor.name)}
      </Entry>
      {details.map((detail) => (
        <Note key={detail}>{detail}</Note>
      ))}
      {entry.reason && <Note>Motivo: {entry.reason}</Note>}
      {hold && <Badge tone={hold.tone}>{hold.label}</Badge>}
      {entry.reversed && !hold && <Badge tone="alert">Deshecho</Badge>}
      {entry.fromMergedCard && <Badge>De la tarjeta que se unió</Badge>}
      {entry.canReverse && (
        <button type="button" className={styles.undo} onClick={() => setIsUndoing(true)}>
          <Undo2 size={16} />
          {hold ? 'Cancelar estos sellos' : 'Deshacer'}
        </button>
      )}
      {isUndoing && (
        <UndoDialog
          position={entry.position}
          sentence={sentence}
          isHold={Boolean(hold)}
          onClose={() => setIsUndoing(false)}
        />
      )}
    </TimelineItem>
  );
}

interface UndoDialogProps {
  position: number;
  sentence: string;
  isHold: boolean;
  onClose: () => void;
}

function UndoDialog({ position, sentence, isHold, onClose }: UndoDialogProps): ReactNode {
  const undo = useHistoryStore((state) => state.undo);
  const form = useForm({
    initial: { reason: '' },
    async submit({ reason }) {
      await undo(position, reason.trim() || undefined);
      onClose();
      return undefined;
    },
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      {isHold ? 'Volver' : 'Cancelar'}
    </Button>
  );
  return (
    <Dialog
      title={isHold ? '¿Cancelar estos sellos?' : '¿Deshacer este movimiento?'}
      onClose={onClose}
    >
      <p>
        {sentence}.{' '}
        {isHold
          ? 'Si cancelas, ya no se podrá aprobar esta visita.'
          : 'El historial mostrará el movimiento y su corrección.'}
      </p>
      <Form
        form={form}
        submitLabel={isHold ? 'Sí, cancelar' : 'Sí, deshacer'}
        secondaryAction={cancel}
      >
        <TextField
          label="Motivo (Opcional)"
          placeholder="Era para otro cliente"
          maxLength={MAX_LENGTH.sentence}
          {...form.field('reason')}
        />
      </Form>
    </Dialog>
  );
}
