import { MessageCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Business, Promotion } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { countOf, formatCount } from '@/shared/format/text';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Figures } from '@/shared/ui/data/Figures';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Messages.module.css';
import { StopButton } from './StopButton';
import { present, stateOf, tellWait } from './sentences';

interface ProgressProps {
  promotion: Promotion;
  onWrite: () => void;
}

export function Progress({ promotion, onWrite }: ProgressProps): ReactNode {
  const { business } = useWorkspace();
  const { message, gift, giftDays, state, counts } = promotion;
  const { tone, label } = stateOf(promotion);
  const isOver = state === 'ended' || (state === 'sent' && counts.toWrite === 0);
  const notes = present(
    counts.reachedByPush > 0 &&
      'Un aviso cuenta como enviado cuando el servicio de avisos del celular lo acepta. No sabemos si se leyó.',
    counts.resting > 0 && tellResting(promotion),
    counts.dropped > 0 &&
      `No se envió a ${formatCount(counts.dropped)} porque antes hubo un cambio: un permiso retirado, una tarjeta eliminada o unida a otra, una visita o la promoción detenida.`,
  );
  return (
    <Panel title="Envío" action={<Badge tone={tone}>{label}</Badge>}>
      <div>
        <p className={styles.sentence}>«{message}»</p>
        {gift && (
          <Note>
            Regala «{gift}», por {countOf(giftDays ?? 0, 'día')}.
          </Note>
        )}
      </div>
      <p role="status">{tellState(promotion, business)}</p>
      {!isOver && (
        <Actions>
          {counts.toWrite > 0 && (
            <Button icon={MessageCircle} onClick={onWrite}>
              Ir a la lista
            </Button>
          )}
          <StopButton promotion={promotion} />
        </Actions>
      )}
      <Figures
        figures={{
          'Avisos enviados': counts.reachedByPush,
          ...(counts.queued > 0 && { 'Avisos por enviar': counts.queued }),
          'WhatsApp marcados': counts.reachedByWhatsApp,
          'WhatsApp por escribir': counts.toWrite,
        }}
      />
      {notes.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </Panel>
  );
}

function tellResting({ state, counts: { resting } }: Promotion): string {
  return state === 'running'
    ? `${countOf(resting, 'cliente espera', 'clientes esperan')} a que pasen 7 días desde su última promoción.`
    : `No se envió a ${formatCount(resting)} por haber recibido otra promoción en los 7 días anteriores.`;
}

function tellState({ state, sendsAt, endedAt, counts }: Promotion, business: Business): string {
  if (endedAt) return `Se detuvo el ${formatMoment(endedAt, business)}`;
  if (state === 'preparing') return 'Estamos haciendo la lista. Sigue aunque cierres esta página.';
  if (state === 'waiting' && sendsAt) return tellWait(sendsAt, business);
  if (state === 'sending') return 'Los avisos están saliendo. Siguen aunque cierres esta página.';
  if (counts.toWrite > 0)
    return `Te falta escribirle por WhatsApp a ${countOf(counts.toWrite, 'cliente')}.`;
  return state === 'running' ? 'Cada día se revisa a quién le toca.' : 'No queda nada por enviar.';
}
