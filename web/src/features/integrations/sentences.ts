import type { ApiKey, Business, Delivery, Webhook } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import type { Tone } from '@/shared/ui/feedback/Notice';

export interface Standing {
  tone: Tone;
  label: string;
}

const OFF_REASONS: Record<string, string> = {
  owner: 'Se apagó a propósito.',
  failing: 'Se apagó solo, porque pasó tres días sin recibir ningún evento.',
  gone: 'Se apagó solo, porque su dirección respondió que ya no existe (410).',
  keyRevoked: 'Se apagó porque se revocó la clave de API que lo creó.',
};

const FAILURES: Record<string, string> = {
  timeout: 'No respondió a tiempo.',
  unreachable: 'No se logró conectar con esa dirección.',
  notAllowed: 'Este servidor ya no permite esa dirección: debe ser pública y con https://.',
};

export function tellLastUse({ lastUsedAt }: ApiKey, business: Business): string {
  return lastUsedAt ? `Último uso: ${formatMoment(lastUsedAt, business)}` : 'Aún no se ha usado';
}

/** A receiver's password travels in its address, and the page may be open at the counter. */
export function tellAddress({ url }: Pick<Webhook, 'url'>): string {
  return url.replace(/^(\w+:\/\/)[^/]*@/, '$1•••@');
}

export function wasSwitchedOffUnasked({ isOn, offReason }: Webhook): boolean {
  return !isOn && offReason !== 'owner';
}

export function standingOfWebhook(webhook: Webhook): Standing {
  if (!webhook.isOn)
    return { tone: wasSwitchedOffUnasked(webhook) ? 'error' : 'info', label: 'Apagado' };
  if (webhook.failingSince) return { tone: 'alert', label: 'Con fallas' };
  return { tone: 'success', label: 'Encendido' };
}

export function tellWhyOff({ offReason }: Webhook): string {
  return OFF_REASONS[offReason ?? ''] ?? 'Está apagado.';
}

export function standingOfDelivery({ state, failure }: Delivery, isOn: boolean): Standing {
  if (state === 'delivered') return { tone: 'success', label: 'Entregado' };
  if (state === 'failed') return { tone: 'error', label: 'Falló' };
  if (!isOn) return { tone: 'info', label: 'En espera' };
  return failure
    ? { tone: 'alert', label: 'Se reintentará' }
    : { tone: 'info', label: 'En camino' };
}

/** How the last attempt went. */
export function tellAnswer({ status, failure }: Pick<Delivery, 'status' | 'failure'>): string {
  if (failure === 'redirect')
    return `Respondió ${status}, una redirección, y esas no se siguen. Usa la dirección final.`;
  if (status !== null) return `Respondió ${status}.`;
  return FAILURES[failure ?? ''] ?? 'No respondió.';
}
