import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { parsePhone } from '@/shared/forms/phone';
import type { Contact } from '@/shared/forms/rules';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote, ready } from '@/shared/store/remote';

export interface CardAddress {
  slug: string;
  customerId: string;
}

/** A lookup for a phone that has no card succeeds with neither. */
interface Outcome {
  card?: Card;
  failure?: Failure;
}

interface PublicCardState {
  business: Remote<PublicBusiness>;
  card: Remote<Card>;
  /** The server never tells a visitor a phone, so the card shows the one that they typed. */
  typedPhone: { customerId: string; digits: string } | undefined;
  loadBusiness: (slug: string) => Promise<unknown>;
  loadCard: (address: CardAddress) => Promise<unknown>;
  lookUp: (slug: string, phone: string) => Promise<Outcome>;
  enrol: (slug: string, contact: Contact) => Promise<Outcome>;
  vote: (address: CardAddress, surveyId: string, option: 1 | 2) => Promise<Failure | undefined>;
  forgetCard: () => void;
}

export const usePublicCardStore = createStore<PublicCardState>((set, get) => {
  const loadBusiness = loaderOf<PublicBusiness>((business) => {
    if (!wouldLoseToOutage(get().business, business)) set({ business });
  });
  const loadCard = loaderOf<Card>((card) => {
    if (!wouldLoseToOutage(get().card, card)) set({ card });
  });

  function show(card: Card, phone: string): Outcome {
    const typedPhone = { customerId: card.customerId, digits: parsePhone(phone) ?? phone };
    set({ card: ready(card), typedPhone });
    return { card };
  }

  return {
    business: LOADING,
    card: LOADING,
    typedPhone: undefined,

    loadBusiness(slug) {
      if (get().business.value?.slug !== slug) set({ business: LOADING, card: LOADING });
      return loadBusiness(api.GET('/public/{slug}', { params: { path: { slug } } }));
    },

    loadCard(path) {
      if (get().card.value?.customerId !== path.customerId) set({ card: LOADING });
      return loadCard(api.GET('/public/{slug}/cards/{customerId}', { params: { path } }));
    },

    async lookUp(slug, phone) {
      const { data, error } = await api.POST('/public/{slug}/lookup', {
        params: { path: { slug } },
        body: { phone },
      });
      if (!error) return show(data, phone);
      if (error.code === 'customer_not_found') return {};
      return { failure: failureOf(error, 'Ocurrió un error al buscar. Inténtalo de nuevo.') };
    },

    async enrol(slug, body) {
      const { data, error } = await api.POST('/public/{slug}/customers', {
        params: { path: { slug } },
        body,
      });
      if (!error) return show(data, body.phone);
      if (error.code === 'plan_limit_reached') {
        const message = 'Por ahora este negocio no puede registrar más tarjetas.';
        return { failure: { message, cause: 'Pregunta en el mostrador; con gusto te ayudarán.' } };
      }
      return { failure: failureOf(error, 'No se pudo completar el registro. Inténtalo de nuevo.') };
    },

    async vote({ slug, customerId }, surveyId, option) {
      const { data, error } = await api.POST('/public/{slug}/votes', {
        params: { path: { slug } },
        body: { customerId, surveyId, option },
      });
      if (!error) {
        set({ card: ready(data) });
        return undefined;
      }
      // The vote may be in already, or the round may have changed.
      if (error.status < 500)
        await Promise.all([get().loadBusiness(slug), get().loadCard({ slug, customerId })]);
      return failureOf(error, 'No se pudo registrar tu voto. Es posible que ya hayas votado.');
    },

    forgetCard: () => set({ card: LOADING, typedPhone: undefined }),
  };
});

/** Whether the server said that there is no such thing, rather than failing to say. */
export function isMissing(remote: Remote<unknown>): boolean {
  return remote.status === 'failed' && [404, 422].includes(remote.problem.status);
}

/** What is on screen stays there when a refresh finds no signal. */
function wouldLoseToOutage(shown: Remote<unknown>, next: Remote<unknown>): boolean {
  return shown.status === 'ready' && next.status === 'failed' && !isMissing(next);
}

/** A card's own link. */
export function cardPath({ slug, customerId }: CardAddress): string {
  return `/view/${slug}#c=${customerId}`;
}
