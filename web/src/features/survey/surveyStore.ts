import { api } from '@/shared/api/client';
import type { Survey, SurveyResults } from '@/shared/api/types';
import { ifUnchanged, type Versioned, versioned } from '@/shared/api/versioned';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';
import { type Outcome, write } from '@/shared/writes/write';

const SURVEY = '/businesses/{businessId}/survey';

export type SurveyFields = Omit<Survey, 'surveyId' | 'position'>;

interface SurveyState {
  survey: Remote<Versioned<Survey>>;
  results: Remote<SurveyResults>;
  surveyLoader: Loader<void, Versioned<Survey>>;
  resultsLoader: Loader<void, SurveyResults>;
  save: (changes: Partial<SurveyFields>, version: { etag?: string }) => Outcome;
}

export const useSurveyStore = createStore<SurveyState>((set, get) => ({
  survey: LOADING,
  results: LOADING,

  surveyLoader: loaderOf({
    read: () => versioned(api.GET(SURVEY, { params: { path: currentBusiness() } })),
    keep: (survey) => set({ survey }),
  }),

  resultsLoader: loaderOf({
    read: () => api.GET(`${SURVEY}/results`, { params: { path: currentBusiness() } }),
    keep: (results) => set({ results }),
  }),

  save: (body, version) =>
    write({
      name: 'configureSurvey',
      what: 'el cambio de tu encuesta',
      send: (client) =>
        versioned(
          client.PATCH(SURVEY, {
            params: { path: currentBusiness() },
            headers: ifUnchanged(version),
            body,
          }),
        ),
      failure: 'No se pudo guardar la configuración.',
      onDone(survey) {
        get().surveyLoader.put(survey);
        toast.success('Configuración de encuesta guardada.');
      },
    }),
}));
