import type { Business } from '@/shared/api/types';
import { ifUnchanged, type Versioned, versioned } from '@/shared/api/versioned';
import { CALLED_OFF, type Submitted } from '@/shared/forms/useForm';
import { confirmGoal } from '@/shared/programme/confirmGoal';
import { currentBusiness } from '@/shared/session/sessionStore';
import { readBusiness } from '@/shared/session/workspace';
import { type CardDesign, initialOf } from '@/shared/stamp-card/design';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';
import { ask } from '@/shared/ui/dialogs/Questions';
import { type Outcome, write } from '@/shared/writes/write';
import type { CardFields } from './cardRules';
import { isPicture } from './isPicture';

const CARD = '/businesses/{businessId}/card';
const SAVE_ERROR = 'No se pudieron guardar los cambios.';

interface CardEditorState {
  /** From the server only: the device's memory of the business is no ground for an edit. */
  saved: Remote<Versioned<Business>>;
  loader: Loader<string, Versioned<Business>>;
  /** Asks about any change that the owner may regret. */
  check: (changes: Partial<CardFields>) => Submitted;
  save: (changes: Partial<CardFields>, version: { etag?: string }) => Outcome;
}

export const useCardEditorStore = createStore<CardEditorState>((set, get) => ({
  saved: LOADING,
  loader: loaderOf({ read: readBusiness, keep: (saved) => set({ saved }) }),

  async check({ logoUrl = '', stampsPerReward = 0 }) {
    const saved = get().saved.value?.cardSettings;
    const isHigher = stampsPerReward > (saved?.stampsPerReward ?? 0);
    return (
      (await checkLogo(logoUrl.trim(), saved)) ??
      (isHigher ? confirmGoal(stampsPerReward) : undefined)
    );
  },

  save: (changes, version) =>
    write({
      name: 'designCard',
      what: 'el cambio de tu tarjeta',
      send: (client) =>
        versioned(
          client.PATCH(CARD, {
            params: { path: currentBusiness() },
            headers: ifUnchanged(version),
            body: { ...changes, logoUrl: changes.logoUrl?.trim() },
          }),
        ),
      failure: SAVE_ERROR,
      onDone(business) {
        get().loader.put(business);
        toast.success('Cambios guardados con éxito');
      },
    }),
}));

async function checkLogo(url: string, saved: CardDesign | undefined): Submitted {
  if (!url || !saved || saved.uploadedLogoUrl || (await isPicture(url))) return undefined;
  const isAgreed = await ask({
    title: 'No pudimos cargar ese logo',
    details: [`Si lo guardas así, tus clientes verán la letra ${initialOf(saved)} en su lugar.`],
    confirmLabel: 'Guardar de todos modos',
  });
  return isAgreed ? undefined : CALLED_OFF;
}
