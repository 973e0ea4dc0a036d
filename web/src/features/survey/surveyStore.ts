import { api } from '@/shared/api/client';
import { failureOf } from '@/shared/api/failure';
import type { Survey, SurveyResults } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote, ready } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

const SURVEY = '/businesses/{businessId}/survey';

interface SurveyState {
  survey: Remote<Survey>;
  results: Remote<SurveyResults>;
  load: () => Promise<unknown>;
  loadResults: () => Promise<unknown>;
  save: (draft: Survey) => Promise<void>;
}

export const useSurveyStore = createStore<SurveyState>((set, get) => {
  const loadSurvey = loaderOf<Survey>((survey) => set({ survey }));
  const loadResults = loaderOf<SurveyResults>((results) => set({ results }));
  return {
    survey: LOADING,
    results: LOADING,

    load() {
      set({ survey: LOADING, results: LOADING });
      const request = api.GET(SURVEY, { params: { path: currentBusiness() } });
      return Promise.all([loadSurvey(request), get().loadResults()]);
    },

    loadResults: () =>
      loadResults(api.GET(`${SURVEY}/results`, { params: { path: currentBusiness() } })),

    async save({ isEnabled, bannerMessage, question, option1, option2 }) {
      const { data, error } = await api.PATCH(SURVEY, {
        params: { path: currentBusiness() },
        body: { isEnabled, bannerMessage, question, option1, option2 },
      });
      if (error) return toast.failure(failureOf(error, 'No se pudo guardar la configuración.'));
      set({ survey: ready(data) });
      toast.success('Configuración de encuesta guardada.');
      await get().loadResults();
    },
  };
});
