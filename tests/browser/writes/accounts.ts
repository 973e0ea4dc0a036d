import { Account, freshEmail, PASSWORD, Shop } from '../support/accounts';
import { expect } from '../support/fixtures';
import { button, deafen, expectTexts, fill, heading } from '../support/screen';
import type { Setting, Stage, WriteTable } from './stage';

const PASSWORDS = { Contraseña: PASSWORD, 'Confirmar Contraseña': PASSWORD };
const NEW_PASSWORD = 'otra clave';
const NEW_PASSWORDS = { 'Nueva Contraseña': NEW_PASSWORD, 'Confirmar Contraseña': NEW_PASSWORD };

/** The business changes its name meanwhile, and the page must end inside it as this person. */
function signedIn({ page, shop }: Setting, role: string): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => shop.call('PATCH', '/card', { name: 'Café Sol' }),
    check: () => expect(page.getByRole('banner')).toContainText(`Café Sol${role} ·`),
  };
}

/** Another business registers meanwhile; the page must show this, and the credentials must work. */
function ableToSignIn(
  { page, server }: Setting,
  shown: string,
  credentials: { email: string; password: string },
): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => Shop.register(server),
    async check() {
      await expectTexts(page, shown);
      expect((await Account.open(server, '/auth/login', credentials)).email).toBe(
        credentials.email,
      );
    },
  };
}

export const ACCOUNT_WRITES: WriteTable = {
  async signIn(setting) {
    const { page, shop, open } = setting;
    await open('/login');
    await fill(page, { Email: shop.owner.email, Contraseña: PASSWORD });
    return {
      control: button(page, 'Iniciar Sesión'),
      request: 'POST /login',
      ...signedIn(setting, 'Dueño'),
    };
  },

  async acceptInvitation(setting) {
    const { page, shop, open } = setting;
    await open(`/invitacion#codigo=${await shop.invite('cashier')}`);
    await fill(page, { 'Tu Nombre': 'Lupita', Email: freshEmail(), Contraseña: PASSWORD });
    return {
      control: button(page, 'Aceptar Invitación'),
      request: 'POST /invitation',
      ...signedIn(setting, 'Cajero'),
    };
  },

  async signOut({ page, shop, server, open }) {
    const lupita = await shop.hire('cashier', 'Lupita');
    // A page that hears that its sign-in has ended rightly stops repeating the sign-out.
    await deafen(page);
    await open('/app/caja', lupita);
    return {
      control: button(page, 'Cambiar de turno'),
      request: 'POST /logout',
      elsewhere: () =>
        Account.open(server, '/auth/login', { email: lupita.email, password: PASSWORD }),
      async check() {
        await expect(heading(page, 'Iniciar Sesión')).toBeVisible();
        await expect(page.getByRole('alert')).toBeHidden();
        await expect(lupita.call('GET', '/auth/me')).rejects.toThrow('401');
      },
    };
  },

  async register(setting) {
    const { page, open } = setting;
    const email = freshEmail();
    await open('/register');
    await fill(page, { 'Nombre del Negocio': 'Café Luna', Email: email, ...PASSWORDS });
    return {
      control: button(page, 'Crear Cuenta'),
      request: 'POST /register',
      ...ableToSignIn(setting, 'Aún no tienes clientes', { email, password: PASSWORD }),
    };
  },

  async changePassword(setting) {
    const { page, shop, open } = setting;
    await open('/app/ajustes', shop.owner);
    await fill(page, { 'Contraseña Actual': PASSWORD, ...NEW_PASSWORDS });
    return {
      control: button(page, 'Cambiar Contraseña'),
      request: 'POST /password',
      ...ableToSignIn(setting, 'Contraseña actualizada.', {
        email: shop.owner.email,
        password: NEW_PASSWORD,
      }),
    };
  },

  async requestReset({ page, shop, server, open }) {
    await open('/login');
    await button(page, '¿Olvidaste tu contraseña?').click();
    await fill(page, { Email: shop.owner.email });
    return {
      control: button(page, 'Enviar Enlace'),
      request: 'POST /password-reset',
      elsewhere: () => shop.enrol('Ana'),
      async check() {
        await expect(page.getByText('se ha enviado un enlace')).toBeVisible();
        expect(await server.linkMailedTo(shop.owner.email)).toContain('/restablecer#');
      },
    };
  },

  async confirmReset(setting) {
    const { page, shop, server, open } = setting;
    const { email } = shop.owner;
    await shop.owner.call('POST', '/auth/password-reset', { email });
    await open((await server.linkMailedTo(email)).replace(server.url, ''));
    await fill(page, NEW_PASSWORDS);
    return {
      control: button(page, 'Guardar Contraseña'),
      request: 'POST /confirm',
      ...ableToSignIn(setting, 'Contraseña actualizada', { email, password: NEW_PASSWORD }),
    };
  },

  async signInAsAdmin(setting) {
    const { page, admin, open } = setting;
    await open('/admin');
    await fill(page, { Email: admin.email, Contraseña: PASSWORD });
    return {
      control: button(page, 'Iniciar Sesión'),
      request: 'POST /login',
      ...ableToSignIn(setting, 'Administración de Negocios', {
        email: admin.email,
        password: PASSWORD,
      }),
    };
  },

  async registerAdmin(setting) {
    const { page, admin, open } = setting;
    const email = freshEmail();
    const { code } = await admin.call<{ code: string }>('POST', '/admin/invitations', {});
    await open(`/admin#invitacion=${code}`);
    await expect(button(page, 'Registrar Administrador')).toBeVisible();
    await fill(page, { Email: email, ...PASSWORDS });
    return {
      control: button(page, 'Registrar Administrador'),
      request: 'POST /register',
      ...ableToSignIn(setting, 'Administración de Negocios', { email, password: PASSWORD }),
    };
  },
};
