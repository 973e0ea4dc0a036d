import { api } from '@/shared/api/client';
import type { Program, Simulation } from '@/shared/api/types';
import { ifUnchanged, type Versioned, versioned } from '@/shared/api/versioned';
import type { Submitted } from '@/shared/forms/useForm';
import { confirmGoal } from '@/shared/programme/confirmGoal';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';
import { type Outcome, write } from '@/shared/writes/write';
import { changesOf, type Draft } from './draft';

const PROGRAM = '/businesses/{businessId}/program';

/** Rules to try on the past, and the version of the saved ones that they are set beside. */
export interface Trial {
  draft: Draft;
  days: number;
  etag: string | undefined;
}

interface ProgrammeState {
  /** From the server only: the device's memory of the business is no ground for an edit. */
  saved: Remote<Versioned<Program>>;
  loader: Loader<void, Versioned<Program>>;
  simulation: Remote<Simulation>;
  /** The trial that `simulation` answers, as JSON, so that equal trials are the same subject. */
  simulated: string;
  simulationLoader: Loader<string>;
  check: (changes: Partial<Draft>) => Submitted;
  save: (changes: Partial<Draft>, version: { etag?: string }) => Outcome;
}

export const useProgrammeStore = createStore<ProgrammeState>((set, get) => ({
  saved: LOADING,
  simulation: LOADING,
  simulated: '',

  loader: loaderOf({
    read: () => versioned(api.GET(PROGRAM, { params: { path: currentBusiness() } })),
    keep: (saved) => set({ saved }),
  }),

  simulationLoader: loaderOf({
    read(trial: string) {
      const { draft, days }: Trial = JSON.parse(trial);
      return api.POST(`${PROGRAM}/simulations`, {
        params: { path: currentBusiness() },
        body: { program: changesOf(draft), days },
      });
    },
    keep: (simulation, simulated) => set({ simulation, simulated }),
  }),

  async check({ stampsPerReward = 0 }) {
    const isHigher = stampsPerReward > (get().saved.value?.stampsPerReward ?? 0);
    return isHigher ? confirmGoal(stampsPerReward) : undefined;
  },

  save: (changes, version) =>
    write({
      name: 'changeProgram',
      what: 'el cambio de tu programa',
      send: (client) =>
        versioned(
          client.PATCH(PROGRAM, {
            params: { path: currentBusiness() },
            headers: ifUnchanged(version),
            body: changesOf(changes),
          }),
        ),
      failure: 'No se pudieron guardar los cambios.',
      onDone(program) {
        get().loader.put(program);
        toast.success('Cambios guardados con éxito');
      },
    }),
}));
