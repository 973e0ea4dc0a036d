import { api } from '@/shared/api/client';
import type { SecondFactor, SecondFactorOffer } from '@/shared/api/types';
import { asCurrentAccount, confirmSession } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';
import { type Outcome, write } from '@/shared/writes/write';

const PATH = '/auth/second-factor';

/** What shows that it is the account's owner. The code is empty while there is no second factor. */
export interface Proof {
  password: string;
  secondFactor: string;
}

interface SecondFactorState {
  factor: Remote<SecondFactor>;
  loader: Loader<void>;
  start: (proof: Proof, onStarted: (offer: SecondFactorOffer) => void) => Outcome;
  confirm: (code: string) => Outcome;
  renewCodes: (proof: Proof) => Outcome;
  turnOff: (proof: Proof) => Outcome;
}

export const useSecondFactorStore = createStore<SecondFactorState>((set) => ({
  factor: LOADING,

  loader: loaderOf({
    read: () => api.GET(PATH, { headers: asCurrentAccount() }),
    keep: (factor) => set({ factor }),
  }),

  start: ({ password, secondFactor }, onDone) =>
    write({
      name: 'startSecondFactor',
      what: 'la creación del código QR',
      isSecret: true,
      send: (client) =>
        client.POST(PATH, {
          headers: asCurrentAccount(),
          body: { password, secondFactor: secondFactor || undefined },
        }),
      failure: 'No se pudo crear el código QR.',
      onDone,
    }),

  confirm: (code) =>
    write({
      name: 'confirmSecondFactor',
      what: 'la activación de la verificación en dos pasos',
      send: (client) =>
        client.POST(`${PATH}/confirm`, { headers: asCurrentAccount(), body: { code } }),
      failure: 'No se pudo activar la verificación en dos pasos.',
      answersWithSecret: true,
      // An admin may have been waiting for it.
      onDone: () => confirmSession(),
    }),

  renewCodes: (body) =>
    write({
      name: 'renewRecoveryCodes',
      what: 'el cambio de tus códigos de recuperación',
      isSecret: true,
      send: (client) =>
        client.POST(`${PATH}/recovery-codes`, { headers: asCurrentAccount(), body }),
      failure: 'No se pudieron crear los códigos.',
      answersWithSecret: true,
    }),

  turnOff: (body) =>
    write({
      name: 'turnOffSecondFactor',
      what: 'la desactivación de la verificación en dos pasos',
      isSecret: true,
      send: (client) => client.POST(`${PATH}/removal`, { headers: asCurrentAccount(), body }),
      failure: 'No se pudo desactivar la verificación en dos pasos.',
      onDone: () => toast.success('Verificación en dos pasos desactivada.'),
    }),
}));
