import type { Business, Promotion, Reach } from '@/shared/api/types';
import { type Clock, formatMoment, offsetAt } from '@/shared/format/dates';
import { countOf, formatCount } from '@/shared/format/text';
import { tellAudience } from '@/shared/promotions/audience';
import type { Tone } from '@/shared/ui/feedback/Notice';
import { NAME_MARK } from './draft';

const DAY_MS = 86_400_000;

export const SAMPLE_NAME = 'María';

export const STATES: Record<Promotion['state'], { tone: Tone; label: string }> = {
  preparing: { tone: 'info', label: 'Preparando' },
  waiting: { tone: 'alert', label: 'Sale a las 9:00' },
  sending: { tone: 'info', label: 'Enviando' },
  sent: { tone: 'success', label: 'Enviada' },
  running: { tone: 'success', label: 'Activo' },
  ended: { tone: 'info', label: 'Detenida' },
};

type Parts<Name extends keyof Promotion> = Partial<Pick<Promotion, Name>>;
type Addressed = Pick<Promotion, 'audience'> & Parts<'afterDays' | 'branchId'>;
type Worded = Pick<Promotion, 'message'> & Parts<'gift' | 'giftDays'>;

/** A promotion whose pushes are out is not done while people wait in its WhatsApp list. */
export function stateOf({ state, counts, audience }: Promotion): { tone: Tone; label: string } {
  if (state === 'sent' && counts.toWrite > 0) return { tone: 'alert', label: 'Falta escribir' };
  if (state === 'ended' && audience === 'absent') return { tone: 'info', label: 'Apagado' };
  return STATES[state];
}

export function isUnderWay({ state }: Promotion): boolean {
  return state === 'preparing' || state === 'sending';
}

export function tellGroup(group: Addressed, { branches }: Pick<Business, 'branches'>): string {
  const branchName = branches.find(({ id }) => id === group.branchId)?.name ?? null;
  return tellAudience(group, group.branchId ? branchName : undefined);
}

export function tellWinBack(winBack: Addressed & Worded, business: Business): string {
  const { message, gift, giftDays } = winBack;
  const lasting = giftDays ? `, por ${countOf(giftDays, 'día')}` : '';
  return `A ${tellGroup(winBack, business)}, dile «${message}»${gift ? ` y regálale «${gift}»${lasting}` : ''}.`;
}

/** The text that the server makes for one customer, if it is sent at this time. */
export function sampleText(
  { message, gift, giftDays }: Worded,
  time: number,
  clock: Clock,
): string {
  const greeting = message.replaceAll(NAME_MARK, SAMPLE_NAME);
  if (!gift || !giftDays) return greeting;
  const lastDay = new Date(time + offsetAt(time, clock) + giftDays * DAY_MS).toLocaleDateString(
    'es-MX',
    { day: 'numeric', month: 'long', timeZone: 'UTC' },
  );
  const stop = /[\p{L}\p{N}]$/u.test(greeting) ? '.' : '';
  return `${greeting}${stop} Tu regalo: ${gift.replace(/\.+$/, '')}, hasta el ${lastDay}.`;
}

export function reachableIn({ byPush, byWhatsApp }: Reach): number {
  return byPush + byWhatsApp;
}

export function tellChannels({ byPush, byWhatsApp }: Reach): string[] {
  return present(
    byPush > 0 &&
      `A ${formatCount(byPush)} se le${plural(byPush)} envía solo, como aviso en su celular.`,
    byWhatsApp > 0 &&
      `A ${formatCount(byWhatsApp)} le${plural(byWhatsApp)} escribes tú por WhatsApp, desde una lista con el texto ya hecho.`,
  );
}

export function tellLeftOut({ customers, withConsent, resting }: Reach): string[] {
  const withoutConsent = customers - withConsent;
  return present(
    withoutConsent > 0 &&
      `${countOf(withoutConsent, 'no ha aceptado', 'no han aceptado')} promociones.`,
    resting > 0 && `${countOf(resting, 'ya recibió', 'ya recibieron')} una en los últimos 7 días.`,
  );
}

export function tellWait(sendsAt: string, clock: Clock): string {
  return `Las promociones solo salen de 9:00 a 20:00, con la hora de tu negocio. Esta espera al ${formatMoment(sendsAt, clock)}`;
}

export function present(...sentences: (string | false | null | undefined)[]): string[] {
  return sentences.filter((each): each is string => Boolean(each));
}

function plural(count: number): string {
  return count === 1 ? '' : 's';
}
