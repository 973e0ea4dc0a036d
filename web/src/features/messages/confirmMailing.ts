import { failureOf } from '@/shared/api/failure';
import type { Business } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { CALLED_OFF, type Submitted } from '@/shared/forms/useForm';
import { ask } from '@/shared/ui/dialogs/Questions';
import { isSameMailing, type Mailing } from './draft';
import { readPromotions, readReach } from './promotionCalls';
import {
  present,
  reachableIn,
  sampleText,
  tellChannels,
  tellLeftOut,
  tellWait,
  tellWinBack,
} from './sentences';

/**
 * Asks before anything is sent, with the server's figures of this moment. Looking at what was last
 * sent catches the repeat that no idempotency key can: from another device, or after giving up
 * on a lost answer. Resolves to nothing for a yes.
 */
export async function confirmMailing(mailing: Mailing, business: Business): Submitted {
  const { audience, afterDays, branchId, gift } = mailing;
  const isWinBack = audience === 'absent';
  const [{ data: reach, error }, recent] = await Promise.all([
    readReach({ audience, afterDays, branchId }),
    readPromotions({ kind: isWinBack ? 'winBack' : 'oneOff' }),
  ]);
  if (error) return failureOf(error, 'No se envió nada.');
  if (recent.error) return failureOf(recent.error, 'No se envió nada.');
  const running = recent.data.items.filter(({ endedAt }) => !endedAt);
  const count = reachableIn(reach);
  const people = countOf(count, 'cliente');
  const wait = reach.sendsAt && tellWait(reach.sendsAt, business);

  if (isWinBack) {
    const isYes = await ask({
      title: running.length > 0 ? '¿Cambiar el mensaje?' : '¿Activar el mensaje?',
      details: present(
        tellWinBack(mailing, business),
        count > 0 &&
          `Empieza con ${people} que ya ${count === 1 ? 'lleva' : 'llevan'} ese tiempo sin venir.`,
        count > 0 && wait,
        running.length > 0 &&
          'El que tienes ahora se apaga, con su lista de WhatsApp. Sus resultados se guardan aparte.',
      ),
      confirmLabel: running.length > 0 ? 'Sí, cambiar' : 'Sí, activar',
    });
    return isYes ? undefined : CALLED_OFF;
  }

  const twin = running.find((promotion) => isSameMailing(mailing, promotion));
  const repeated =
    twin && `Ya creaste esta misma promoción el ${formatMoment(twin.startedAt, business)}`;
  if (count === 0) {
    const cause = present(repeated, ...tellLeftOut(reach)).join(' ');
    return { message: 'Ahora no le llegaría a nadie de este grupo.', cause };
  }
  const isYes = await ask({
    title: twin ? '¿Enviarla por segunda vez?' : `¿Enviar a ${people}?`,
    details: present(
      repeated,
      `«${sampleText(mailing, reach.sendsAt ? Date.parse(reach.sendsAt) : Date.now(), business)}»`,
      tellChannels(reach).join(' '),
      gift && `Darás hasta ${countOf(count, 'regalo')}.`,
      wait,
      'Lo que ya salió no se puede retirar.',
    ),
    confirmLabel: twin ? 'Enviar otra vez' : 'Sí, enviar',
  });
  return isYes ? undefined : CALLED_OFF;
}
