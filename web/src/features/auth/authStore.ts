import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Answer, InvitationPreview, Problem, Session } from '@/shared/api/types';
import { useSessionStore } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';

export interface Credentials {
  email: string;
  password: string;
}

type Outcome = Promise<Failure | undefined>;

interface AuthState {
  invitation: Remote<InvitationPreview>;
  signIn: (credentials: Credentials) => Outcome;
  register: (details: Credentials & { businessName: string }) => Outcome;
  signInAsAdmin: (credentials: Credentials) => Outcome;
  registerAdmin: (details: Credentials & { invitation: string }) => Outcome;
  requestReset: (email: string) => Outcome;
  confirmReset: (code: string, password: string) => Outcome;
  loadInvitation: (code: string) => Promise<unknown>;
  acceptInvitation: (details: Credentials & { code: string; name: string }) => Outcome;
}

const GENERIC_FAILURE = 'Ocurrió un error. Inténtalo de nuevo.';

export const useAuthStore = createStore<AuthState>((set) => {
  const loadInvitation = loaderOf<InvitationPreview>((invitation) => set({ invitation }));
  return {
    invitation: LOADING,

    async signIn(body) {
      const problem = begin(await api.POST('/auth/login', { body }));
      return problem && signInFailure(problem, 'Credenciales incorrectas. Inténtalo de nuevo.');
    },

    async register({ businessName, email, password }) {
      const body = { businessName, email, password };
      const problem = begin(await api.POST('/auth/register', { body }));
      return problem && failureOf(problem, GENERIC_FAILURE);
    },

    async signInAsAdmin(body) {
      const problem = begin(await api.POST('/admin/login', { body }));
      return (
        problem &&
        signInFailure(problem, 'Credenciales incorrectas o no es una cuenta de administrador.')
      );
    },

    async registerAdmin({ email, password, invitation }) {
      const body = { email, password, invitation: invitation.trim() };
      const problem = begin(await api.POST('/admin/register', { body }));
      if (!problem) return undefined;
      const failure = failureOf(problem, 'No se pudo crear la cuenta de administrador.');
      if (problem.code !== 'email_taken') return failure;
      return { ...failure, fields: { email: 'Este email ya está en uso.' } };
    },

    async requestReset(email) {
      const { error } = await api.POST('/auth/password-reset', { body: { email } });
      return error && failureOf(error, 'No se pudo enviar el correo. Inténtalo de nuevo.');
    },

    async confirmReset(code, password) {
      const { error } = await api.POST('/auth/password-reset/confirm', {
        body: { code, password },
      });
      if (error) return failureOf(error, 'No se pudo cambiar la contraseña.');
      // A reset ends the account's sign-ins, and this browser's may be one of them.
      useSessionStore.setState({ account: LOADING });
      return undefined;
    },

    loadInvitation(code) {
      set({ invitation: LOADING });
      return loadInvitation(api.POST('/auth/invitation/preview', { body: { code } }));
    },

    async acceptInvitation({ code, name, email, password }) {
      const { data, error } = await api.POST('/auth/invitation', {
        body: { code, name, email, password },
      });
      if (error) {
        return signInFailure(
          error,
          'Este email ya tiene una cuenta. Escribe la contraseña que usas en ella.',
        );
      }
      useSessionStore.getState().begin(data, data.memberships[0]?.businessId);
      return undefined;
    },
  };
});

function begin({ data, error }: Answer<Session>): Problem | undefined {
  if (data) useSessionStore.getState().begin(data);
  return error;
}

/** Blames the credentials only when the server did: an outage is not a wrong password. */
function signInFailure(problem: Problem, refusal: string): Failure {
  const isRefusal = problem.code === 'invalid_credentials' || problem.code === 'forbidden';
  return isRefusal ? { message: refusal } : failureOf(problem, GENERIC_FAILURE);
}
