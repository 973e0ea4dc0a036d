import type { Business } from '@/shared/api/types';
import { ifUnchanged, versioned } from '@/shared/api/versioned';
import { provePassword } from '@/shared/session/provePassword';
import { asCurrentAccount, currentBusiness, useSessionStore } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { toast } from '@/shared/toasts/toastStore';
import { type Outcome, write } from '@/shared/writes/write';

interface SettingsState {
  changeBusiness: (
    changes: Partial<Pick<Business, 'timeZone' | 'address' | 'privacyContact'>>,
    version: { etag?: string },
  ) => Outcome;
  changePassword: (currentPassword: string, newPassword: string) => Outcome;
  changeName: (name: string) => Outcome;
  requestEmailChange: (details: { email: string; password: string }) => Outcome;
}

export const useSettingsStore = createStore<SettingsState>(() => ({
  changeBusiness: (body, version) =>
    write({
      name: 'changeBusiness',
      what: 'el cambio de tus ajustes',
      send: (client) =>
        versioned(
          client.PATCH('/businesses/{businessId}', {
            params: { path: currentBusiness() },
            headers: ifUnchanged(version),
            body,
          }),
        ),
      failure: 'No se pudieron guardar los cambios.',
      onDone(business) {
        useBusinessStore.getState().loader.put(business);
        toast.success('Cambios guardados con éxito');
      },
    }),

  changePassword: (currentPassword, newPassword) =>
    write<unknown>({
      name: 'changePassword',
      what: 'el cambio de contraseña',
      isSecret: true,
      send: (client) => client.POST('/auth/password', { body: { currentPassword, newPassword } }),
      proof(client) {
        const email = useSessionStore.getState().account.value?.user.email ?? '';
        return provePassword(client, { email, password: newPassword });
      },
      failure: 'No se pudo cambiar la contraseña.',
      onDone: () => toast.success('Contraseña actualizada.'),
    }),

  changeName: (name) =>
    write({
      name: 'changeName',
      what: 'el cambio de tu nombre',
      send: (client) =>
        client.PATCH('/businesses/{businessId}/membership', {
          params: { path: currentBusiness() },
          body: { name },
        }),
      failure: 'No se pudo cambiar tu nombre.',
      onDone: () => toast.success('Nombre actualizado.'),
    }),

  requestEmailChange: (body) =>
    write({
      name: 'requestEmailChange',
      what: 'el envío del enlace',
      isSecret: true,
      send: (client) => client.POST('/auth/email', { headers: asCurrentAccount(), body }),
      failure: 'No se pudo enviar el enlace.',
    }),
}));
