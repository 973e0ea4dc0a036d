import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Business, CardSettings } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote, ready } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

const BUSINESS = '/businesses/{businessId}';
const SAVE_ERROR = 'No se pudieron guardar los cambios.';

interface CardEditorState {
  /** Read afresh, so that a tab left open does not save over changes made on another device. */
  saved: Remote<Business>;
  /** A save that waits for the owner's word, because its higher goal costs someone a reward. */
  held: { settings: CardSettings; customersLosingReward: number } | undefined;
  load: () => Promise<unknown>;
  save: (settings: CardSettings) => Promise<Failure | undefined>;
  confirmHeld: () => Promise<void>;
  dropHeld: () => void;
}

export const useCardEditorStore = createStore<CardEditorState>((set, get) => {
  const loadSaved = loaderOf<Business>((saved) => set({ saved }));

  async function write(settings: CardSettings): Promise<Failure | undefined> {
    const { data, error } = await api.PATCH(`${BUSINESS}/card`, {
      params: { path: currentBusiness() },
      body: { ...settings, logoUrl: settings.logoUrl.trim() },
    });
    if (error) return failureOf(error, SAVE_ERROR);
    set({ saved: ready(data) });
    useBusinessStore.getState().replace(data);
    toast.success('Cambios guardados con éxito');
    return undefined;
  }

  return {
    saved: LOADING,
    held: undefined,

    load() {
      set({ saved: LOADING, held: undefined });
      return loadSaved(api.GET(BUSINESS, { params: { path: currentBusiness() } }));
    },

    async save(settings) {
      const { stampsPerReward } = settings;
      if (stampsPerReward <= (get().saved.value?.cardSettings.stampsPerReward ?? 0))
        return write(settings);
      const { data, error } = await api.GET(`${BUSINESS}/card/goal-impact`, {
        params: { path: currentBusiness(), query: { stampsPerReward } },
      });
      if (error) return failureOf(error, SAVE_ERROR);
      if (data.customersLosingReward === 0) return write(settings);
      set({ held: { settings, ...data } });
      return undefined;
    },

    async confirmHeld() {
      const { held } = get();
      const failure = held && (await write(held.settings));
      if (failure) toast.failure(failure);
    },

    dropHeld: () => set({ held: undefined }),
  };
});
