import { create } from 'zustand';
import { type ApiClient, api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import { outage } from '@/shared/api/transport';
import type { Answer, InvitationPreview, Problem, Session } from '@/shared/api/types';
import { provePassword } from '@/shared/session/provePassword';
import { asCurrentAccount, confirmSession, useSessionStore } from '@/shared/session/sessionStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { LOADING, type Remote } from '@/shared/store/remote';
import { ABANDONED } from '@/shared/writes/intent';
import { type Outcome, write } from '@/shared/writes/write';
import type { Trade } from './trades';

export interface Credentials {
  email: string;
  password: string;
  /** Only once the server has asked for it. */
  secondFactor?: string;
}

export interface Registration extends Credentials {
  businessName: string;
  trade: Trade;
}

interface AuthState {
  invitation: Remote<InvitationPreview>;
  /** The account that a reset link is for. */
  reset: Remote<{ email: string }>;
  invitationLoader: Loader<string>;
  resetLoader: Loader<string>;
  signIn: (credentials: Credentials) => Outcome;
  register: (details: Registration) => Outcome;
  signInAsAdmin: (credentials: Credentials) => Outcome;
  registerAdmin: (details: Credentials & { invitation: string }) => Outcome;
  requestReset: (email: string) => Outcome;
  confirmReset: (details: Credentials & { code: string }) => Outcome;
  acceptInvitation: (details: Credentials & { code: string; name: string }) => Outcome;
  confirmEmail: (code: string, onConfirmed: (email: string) => void) => Outcome;
  openBusiness: (details: { name: string; trade: Trade }) => Outcome;
}

const GENERIC_FAILURE = 'Ocurrió un error. Inténtalo de nuevo.';

/** What the writes that end in a sign-in have in common. */
const SIGNING_IN = {
  isSecret: true,
  onDone: (session: Session) => useSessionStore.getState().begin(session),
};

// It belongs to no account, so a sign-in does not reset it.
export const useAuthStore = create<AuthState>((set) => ({
  invitation: LOADING,
  reset: LOADING,

  invitationLoader: loaderOf({
    read: (code: string) => api.POST('/auth/invitation/preview', { body: { code } }),
    keep: (invitation) => set({ invitation }),
  }),

  resetLoader: loaderOf({
    read: (code: string) => api.POST('/auth/password-reset/preview', { body: { code } }),
    keep: (reset) => set({ reset }),
  }),

  signIn: (credentials) =>
    write({
      name: 'signIn',
      what: 'el inicio de sesión',
      send: signingIn(credentials),
      failure: refusedAs('Credenciales incorrectas. Inténtalo de nuevo.'),
      ...SIGNING_IN,
    }),

  register: ({ businessName, trade, email, password }) =>
    write({
      name: 'register',
      what: 'tu registro',
      send: (client) =>
        client.POST('/auth/register', { body: { businessName, trade, email, password } }),
      proof: signingIn({ email, password }),
      failure: GENERIC_FAILURE,
      ...SIGNING_IN,
    }),

  signInAsAdmin: (body) =>
    write({
      name: 'signInAsAdmin',
      what: 'el inicio de sesión',
      send: (client) => client.POST('/admin/login', { body }),
      failure: refusedAs('Credenciales incorrectas o no es una cuenta de administrador.'),
      ...SIGNING_IN,
    }),

  registerAdmin: ({ email, password, secondFactor, invitation }) =>
    write({
      name: 'registerAdmin',
      what: 'tu registro',
      send: (client) =>
        client.POST('/admin/register', {
          body: { email, password, secondFactor, invitation: invitation.trim() },
        }),
      proof: secondFactor
        ? codeIsSpent
        : (client) => client.POST('/admin/login', { body: { email, password } }),
      failure(problem) {
        const failure = failureOf(problem, 'No se pudo crear la cuenta de administrador.');
        if (problem.code !== 'email_taken') return failure;
        return { ...failure, fields: { email: 'Este email ya está en uso.' } };
      },
      ...SIGNING_IN,
    }),

  requestReset: (email) =>
    write({
      name: 'requestReset',
      what: 'el envío del enlace',
      send: (client) => client.POST('/auth/password-reset', { body: { email } }),
      failure: 'No se pudo enviar el correo. Inténtalo de nuevo.',
    }),

  confirmReset: ({ code, email, password }) =>
    write<unknown>({
      name: 'confirmReset',
      what: 'el cambio de contraseña',
      isSecret: true,
      send: (client) => client.POST('/auth/password-reset/confirm', { body: { code, password } }),
      proof: (client) => provePassword(client, { email, password }),
      failure: 'No se pudo cambiar la contraseña.',
      // A reset ends the account's sign-ins, and this browser's may be one of them.
      onDone: () => useSessionStore.setState({ account: LOADING }),
    }),

  acceptInvitation: ({ code, name, email, password, secondFactor }) =>
    write({
      name: 'acceptInvitation',
      what: 'tu alta en el equipo',
      isSecret: true,
      send: (client) =>
        client.POST('/auth/invitation', { body: { code, name, email, password, secondFactor } }),
      proof: secondFactor ? codeIsSpent : signingIn({ email, password }),
      failure: refusedAs('Este email ya tiene una cuenta. Escribe la contraseña que usas en ella.'),
      onDone: (session) =>
        useSessionStore.getState().begin(session, session.memberships[0]?.businessId),
    }),

  confirmEmail: (code, onConfirmed) =>
    write({
      name: 'confirmEmail',
      what: 'el cambio de email',
      isSecret: true,
      send: (client) => client.POST('/auth/email/confirm', { body: { code } }),
      failure: 'No se pudo cambiar el email.',
      onDone({ email }) {
        onConfirmed(email);
        confirmSession();
      },
    }),

  openBusiness: (body) =>
    write({
      name: 'openBusiness',
      what: `la apertura de ${body.name.trim()}`,
      send: (client) => client.POST('/businesses', { headers: asCurrentAccount(), body }),
      failure: 'No se pudo abrir el negocio.',
      onDone: ({ id, session }) => useSessionStore.getState().begin(session, id),
    }),
}));

function signingIn(body: Credentials): (client: ApiClient) => Promise<Answer<Session>> {
  return (client) => client.POST('/auth/login', { body });
}

/** A sign-in would need another code, so it cannot show whether the first attempt took place. */
async function codeIsSpent(): Promise<Answer<Session>> {
  return { error: outage('Inicia sesión para comprobarlo.', ABANDONED) };
}

/** Blames the credentials only when the server did: an outage is not a wrong password. */
function refusedAs(refusal: string): (problem: Problem) => Failure {
  return (problem) => {
    if (problem.status === 429) return { message: problem.detail };
    const isRefusal = problem.code === 'invalid_credentials' || problem.code === 'forbidden';
    return isRefusal ? { message: refusal } : failureOf(problem, GENERIC_FAILURE);
  };
}
