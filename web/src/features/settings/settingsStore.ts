import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Business } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { toast } from '@/shared/toasts/toastStore';

interface SettingsState {
  changeBusiness: (
    changes: Partial<Pick<Business, 'timeZone' | 'address' | 'privacyContact'>>,
  ) => Promise<Failure | undefined>;
  changePassword: (currentPassword: string, newPassword: string) => Promise<Failure | undefined>;
}

export const useSettingsStore = createStore<SettingsState>(() => ({
  async changeBusiness(body) {
    const { data, error } = await api.PATCH('/businesses/{businessId}', {
      params: { path: currentBusiness() },
      body,
    });
    if (error) return failureOf(error, 'No se pudieron guardar los cambios.');
    useBusinessStore.getState().replace(data);
    toast.success('Cambios guardados con éxito');
    return undefined;
  },

  async changePassword(currentPassword, newPassword) {
    const { error } = await api.POST('/auth/password', { body: { currentPassword, newPassword } });
    if (error) return failureOf(error, 'No se pudo cambiar la contraseña.');
    toast.success('Contraseña actualizada.');
    return undefined;
  },
}));
