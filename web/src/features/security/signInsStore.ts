import { api } from '@/shared/api/client';
import type { Page, SignIn } from '@/shared/api/types';
import { asCurrentAccount } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast, toastIfFailed } from '@/shared/toasts/toastStore';
import { write } from '@/shared/writes/write';
import { deviceName } from './deviceName';

const PATH = '/auth/sign-ins';

interface SignInsState {
  signIns: Remote<Page<SignIn>>;
  loader: Loader<void>;
  end: (signIn: SignIn) => Promise<unknown>;
  endOthers: () => Promise<unknown>;
}

export const useSignInsStore = createStore<SignInsState>((set) => ({
  signIns: LOADING,

  loader: loaderOf({
    read: () => api.GET(PATH, { headers: asCurrentAccount() }),
    keep: (signIns) => set({ signIns }),
  }),

  end: ({ id, userAgent }) =>
    toastIfFailed(
      write({
        name: 'endSignIn',
        what: `el cierre de la sesión de ${deviceName(userAgent)}`,
        send: (client) =>
          client.DELETE(`${PATH}/{signInId}`, {
            params: { path: { signInId: id } },
            headers: asCurrentAccount(),
          }),
        failure: 'No se pudo cerrar esa sesión.',
        onDone: () => toast.success('Sesión cerrada.'),
      }),
    ),

  endOthers: () =>
    toastIfFailed(
      write({
        name: 'endOtherSignIns',
        what: 'el cierre de las demás sesiones',
        send: (client) => client.DELETE(PATH, { headers: asCurrentAccount() }),
        failure: 'No se pudieron cerrar las demás sesiones.',
        onDone: () => toast.success('Se cerraron las demás sesiones.'),
      }),
    ),
}));
