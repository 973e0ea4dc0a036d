import type { Locator } from '@playwright/test';
import { Account, PASSWORD } from '../support/accounts';
import { Authenticator, turnOnSecondFactor } from '../support/authenticator';
import { expect } from '../support/fixtures';
import { button, expectTexts, field, fill, itemsOf } from '../support/screen';
import type { Setting, Stage, WriteTable } from './stage';

const SECURITY = '/app/seguridad';
const PROOF = { 'Tu Contraseña': PASSWORD };

function signInElsewhere({ shop, server }: Setting, secondFactor?: string): Promise<Account> {
  const body = { email: shop.owner.email, password: PASSWORD, secondFactor };
  return Account.open(server, '/auth/login', body);
}

async function askToStart({ page, shop, open }: Setting): Promise<Locator> {
  await open(SECURITY, shop.owner);
  await button(page, 'Activar').click();
  await fill(page, PROOF);
  return button(page, 'Continuar');
}

/** With the second factor on, opens one of its dialogs and fills it in. */
async function prove({ page, shop, open }: Setting, opener: string): Promise<void> {
  const { authenticator } = await turnOnSecondFactor(shop.owner);
  await open(SECURITY, shop.owner);
  await button(page, opener).click();
  await fill(page, { ...PROOF, 'Código de tu app': await authenticator.nextCode() });
}

/** The recovery codes on screen must be the ones that sign in. */
function showsWorkingCodes(setting: Setting): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => setting.shop.enrol('Ana'),
    async check() {
      const code = await itemsOf(setting.page, 'Códigos de recuperación').first().innerText();
      await expect(signInElsewhere(setting)).rejects.toThrow('second_factor_required');
      expect((await signInElsewhere(setting, code)).email).toBe(setting.shop.owner.email);
    },
  };
}

/** Another sign-in is open, and must end while this one goes on. */
async function endsTheOther(setting: Setting): Promise<Pick<Stage, 'elsewhere' | 'check'>> {
  const { page, shop, open } = setting;
  const other = await signInElsewhere(setting);
  await open(SECURITY, shop.owner);
  return {
    elsewhere: () => shop.enrol('Ana'),
    async check() {
      await expect(itemsOf(page, 'Sesiones')).toHaveText([/Estás aquí/]);
      await expect(other.call('GET', '/auth/me')).rejects.toThrow('401');
    },
  };
}

export const SECURITY_WRITES: WriteTable = {
  async startSecondFactor(setting) {
    const { page, shop } = setting;
    return {
      control: await askToStart(setting),
      request: 'POST /second-factor',
      elsewhere: () => shop.owner.call('POST', '/auth/second-factor', { password: PASSWORD }),
      async check() {
        const code = await new Authenticator(await field(page, 'Clave').innerText()).nextCode();
        const answer = await shop.owner.call('POST', '/auth/second-factor/confirm', { code });
        expect(answer).toHaveProperty('recoveryCodes');
      },
    };
  },

  async confirmSecondFactor(setting) {
    const { page } = setting;
    await (await askToStart(setting)).click();
    const authenticator = new Authenticator(await field(page, 'Clave').innerText());
    await fill(page, { 'Código de tu app': await authenticator.nextCode() });
    return {
      control: button(page, 'Confirmar'),
      request: 'POST /confirm',
      ...showsWorkingCodes(setting),
    };
  },

  async renewRecoveryCodes(setting) {
    await prove(setting, 'Crear códigos nuevos');
    return {
      control: button(setting.page, 'Crear códigos'),
      request: 'POST /recovery-codes',
      ...showsWorkingCodes(setting),
    };
  },

  async turnOffSecondFactor(setting) {
    const { page, shop } = setting;
    await prove(setting, 'Desactivar');
    return {
      control: button(page, 'Sí, desactivar'),
      request: 'POST /removal',
      elsewhere: () => shop.enrol('Ana'),
      async check() {
        await expectTexts(page, 'Desactivada');
        expect((await signInElsewhere(setting)).email).toBe(shop.owner.email);
      },
    };
  },

  async endSignIn(setting) {
    const outcome = await endsTheOther(setting);
    const { items } = await setting.shop.owner.call<{ items: { id: string }[] }>(
      'GET',
      '/auth/sign-ins',
    );
    return {
      control: button(setting.page, 'Cerrar la de node'),
      request: `DELETE /${items[1]?.id}`,
      ...outcome,
    };
  },

  async endOtherSignIns(setting) {
    return {
      control: button(setting.page, 'Cerrar todas las demás'),
      request: 'DELETE /sign-ins',
      ...(await endsTheOther(setting)),
    };
  },
};
