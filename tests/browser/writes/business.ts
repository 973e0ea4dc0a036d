import { expect } from '../support/fixtures';
import { ruleSwitch } from '../support/programme';
import { button, expectTexts, field, fill } from '../support/screen';
import type { Setting, WriteTable } from './stage';

async function countOf({ shop }: Setting, list: string): Promise<number> {
  return (await shop.call<{ items: unknown[] }>('GET', list)).items.length;
}

export const BUSINESS_WRITES: WriteTable = {
  async designCard({ page, shop, open }) {
    await open('/app/tarjeta', shop.owner);
    await fill(page, { Recompensa: 'Una concha' });
    return {
      control: button(page, 'Guardar Cambios'),
      request: 'PATCH /card',
      elsewhere: () => shop.call('PATCH', '/card', { stampsPerReward: 6 }),
      async check() {
        await expectTexts(page, 'Cambios guardados con éxito', 'Una concha');
        await expect(field(page, 'Sellos para ganarla')).toHaveValue('6');
        expect(await shop.call('GET', '')).toMatchObject({
          cardSettings: { reward: 'Una concha', stampsPerReward: 6 },
        });
      },
    };
  },

  async changeProgram({ page, shop, open }) {
    await open('/app/programa', shop.owner);
    await ruleSwitch(page, 'Sellos según la compra').click();
    return {
      control: button(page, 'Guardar'),
      request: 'PATCH /program',
      elsewhere: () => shop.call('PATCH', '/program', { stampsPerReward: 6 }),
      async check() {
        await expectTexts(page, 'Cambios guardados con éxito', 'Un sello por cada $50 de compra');
        await expect(field(page, 'Sellos para llenarla')).toHaveValue('6');
        expect(await shop.call('GET', '/program')).toMatchObject({
          centavosPerStamp: 5_000,
          stampsPerReward: 6,
        });
      },
    };
  },

  async changeBusiness({ page, shop, open }) {
    await open('/app/ajustes', shop.owner);
    await fill(page, { 'Domicilio del Negocio': 'Calle Falsa 1' });
    const saved = { address: 'Calle Falsa 1', privacyContact: 'datos@example.com' };
    return {
      control: button(page, 'Guardar Aviso'),
      request: `PATCH /${shop.id}`,
      elsewhere: () => shop.call('PATCH', '', { privacyContact: saved.privacyContact }),
      async check() {
        await expectTexts(page, 'Cambios guardados con éxito');
        await expect(field(page, 'Domicilio del Negocio')).toHaveValue(saved.address);
        await expect(field(page, 'Contacto de Privacidad')).toHaveValue(saved.privacyContact);
        expect(await shop.call('GET', '')).toMatchObject(saved);
      },
    };
  },

  async configureSurvey({ page, shop, open }) {
    await shop.startSurvey();
    await open('/app/vote', shop.owner);
    await fill(page, { Pregunta: '¿Cuál prefieres?' });
    const saved = { question: '¿Cuál prefieres?', bannerMessage: 'Opina y gana' };
    return {
      control: button(page, 'Guardar Cambios'),
      request: 'PATCH /survey',
      elsewhere: () => shop.call('PATCH', '/survey', { bannerMessage: saved.bannerMessage }),
      async check() {
        await expectTexts(page, 'Configuración de encuesta guardada.', saved.question);
        await expect(field(page, 'Mensaje del Banner')).toHaveValue(saved.bannerMessage);
        expect(await shop.call('GET', '/survey')).toMatchObject(saved);
      },
    };
  },

  async invite(setting) {
    const { page, shop, open } = setting;
    await open('/app/equipo', shop.owner);
    return {
      control: button(page, 'Crear Invitación'),
      request: 'POST /invitations',
      elsewhere: () => shop.invite('auditor'),
      async check() {
        const code = (await field(page, 'Enlace de invitación').inputValue()).split('=')[1];
        expect(await shop.owner.call('POST', '/auth/invitation/preview', { code })).toMatchObject({
          role: 'cashier',
        });
        await button(page, 'Listo').click();
        await expect(button(page, 'Cancelar invitación')).toHaveCount(2);
        expect(await countOf(setting, '/invitations')).toBe(2);
      },
    };
  },

  async cancelInvitation(setting) {
    const { page, shop, open } = setting;
    const { id } = await shop.call<{ id: string }>('POST', '/invitations', { role: 'cashier' });
    await open('/app/equipo', shop.owner);
    return {
      control: button(page, 'Cancelar invitación'),
      request: `DELETE /${id}`,
      elsewhere: () => shop.invite('auditor'),
      async check() {
        await expectTexts(page, 'Invitación cancelada.');
        await expect(page.getByText('vence el')).toHaveText([/^Auditor/]);
        expect(await countOf(setting, '/invitations')).toBe(1);
      },
    };
  },

  async removeMember(setting) {
    const { page, shop, open } = setting;
    const lupita = await shop.hire('cashier', 'Lupita');
    await open('/app/equipo', shop.owner);
    await button(page, 'Quitar a Lupita').click();
    return {
      control: button(page, 'Sí, quitar del equipo'),
      request: `DELETE /${lupita.session.user.id}`,
      elsewhere: () => shop.hire('cashier', 'Memo'),
      async check() {
        await expectTexts(page, 'Lupita ya no es parte del equipo.', 'Memo');
        await expect(button(page, 'Quitar a Lupita')).toBeHidden();
        expect(await countOf(setting, '/members')).toBe(2);
      },
    };
  },
};
