import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Business, CardSettings } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

interface CardEditorState {
  /** Read afresh, so that a tab left open does not save over changes made on another device. */
  saved: Remote<Business>;
  load: () => Promise<unknown>;
  save: (settings: CardSettings) => Promise<Failure | undefined>;
}

export const useCardEditorStore = createStore<CardEditorState>((set) => {
  const loadSaved = loaderOf<Business>((saved) => set({ saved }));
  return {
    saved: LOADING,

    load() {
      set({ saved: LOADING });
      return loadSaved(
        api.GET('/businesses/{businessId}', { params: { path: currentBusiness() } }),
      );
    },

    async save({ name, reward, color, textColorScheme, logoUrl }) {
      const { data, error } = await api.PATCH('/businesses/{businessId}/card', {
        params: { path: currentBusiness() },
        body: { name, reward, color, textColorScheme, logoUrl: logoUrl.trim() },
      });
      if (error) return failureOf(error, 'No se pudieron guardar los cambios.');
      useBusinessStore.getState().replace(data);
      toast.success('Cambios guardados con éxito');
      return undefined;
    },
  };
});
