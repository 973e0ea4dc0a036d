import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { keepAppOnDevice } from '@/shared/device/offlineApp';
import { parsePhone } from '@/shared/forms/phone';
import type { Enrolment } from '@/shared/forms/rules';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote, ready } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';
import type { CardAddress } from './cardAddress';
import { dropKeptCard, keepCard, keptCard } from './keptCard';
import { watchCard } from './watchCard';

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
  /** The card that this device keeps for the business, if any. */
  keptId: string | undefined;
  loadBusiness: (slug: string) => Promise<unknown>;
  loadCard: (address: CardAddress) => Promise<unknown>;
  lookUp: (slug: string, phone: string) => Promise<Outcome>;
  enrol: (slug: string, enrolment: Enrolment) => Promise<Outcome>;
  vote: (address: CardAddress, surveyId: string, option: 1 | 2) => Promise<Failure | undefined>;
  /** Keeps the card up to date until the returned function is called. */
  watch: (address: CardAddress) => () => void;
  keep: () => void;
  withdrawConsent: (address: CardAddress) => Promise<void>;
  forgetCard: (slug: string) => void;
}

export const usePublicCardStore = createStore<PublicCardState>((set, get) => {
  /** The id that the card was asked for by. A merged card answers with its survivor's. */
  let openedId = '';
  const loadBusiness = loaderOf<PublicBusiness>((business) => {
    if (!wouldLoseToOutage(get().business, business)) set({ business });
    refreshKeptCard();
  });
  const loadCard = loaderOf<Card>((card) => {
    if (!wouldLoseToOutage(get().card, card)) set({ card });
    refreshKeptCard();
  });

  function refreshKeptCard(): void {
    const { business, card, keptId } = get();
    if (!business.value || !keptId || ![openedId, card.value?.customerId].includes(keptId)) return;
    if (card.value) get().keep();
    else if (isMissing(card)) dropKept(business.value.slug);
  }

  function dropKept(slug: string): void {
    dropKeptCard(slug);
    set({ keptId: undefined });
  }

  function show(card: Card, phone: string): Outcome {
    const typedPhone = { customerId: card.customerId, digits: parsePhone(phone) ?? phone };
    openedId = card.customerId;
    set({ card: ready(card), typedPhone });
    return { card };
  }

  return {
    business: LOADING,
    card: LOADING,
    typedPhone: undefined,
    keptId: undefined,

    loadBusiness(slug) {
      if (get().business.value?.slug !== slug) {
        const kept = keptCard(slug);
        set({
          business: kept ? ready(kept.business) : LOADING,
          card: LOADING,
          keptId: kept?.card.customerId,
        });
      }
      return loadBusiness(api.GET('/public/{slug}', { params: { path: { slug } } }));
    },

    loadCard(path) {
      const shown = get().card.value;
      if (!shown || ![openedId, shown.customerId].includes(path.customerId)) {
        const kept = keptCard(path.slug)?.card;
        set({ card: kept?.customerId === path.customerId ? ready(kept) : LOADING });
      }
      openedId = path.customerId;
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

    watch: (address) =>
      watchCard(address, {
        // Going through the loader keeps a slower request from overwriting it.
        onCard: (data) => loadCard(Promise.resolve({ data })),
        onDoubt: () => get().loadCard(address),
      }),

    keep() {
      const business = get().business.value;
      const card = get().card.value;
      if (!business || !card) return;
      if (!keepCard({ business, card }))
        return toast.error('Este navegador no deja guardar la tarjeta.');
      set({ keptId: card.customerId });
      keepAppOnDevice();
    },

    async withdrawConsent(path) {
      const { data, error } = await api.DELETE('/public/{slug}/cards/{customerId}/consent', {
        params: { path },
      });
      if (error) return toast.failure(failureOf(error, 'No se pudo guardar tu decisión.'));
      set({ card: ready(data) });
      toast.success('Listo. Ya no recibirás promociones.');
    },

    forgetCard(slug) {
      dropKept(slug);
      set({ card: LOADING, typedPhone: undefined });
    },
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
