import type { Customer, Promotion } from '../../../web/src/shared/api/types';
import { entriesOf } from '../support/accounts';
import { HOURS, setShopHour } from '../support/clock';
import { expect } from '../support/fixtures';
import { keyIn } from '../support/ownCard';
import {
  catchChats,
  enrolWilling,
  mark,
  promotionsOf,
  startPromotion,
} from '../support/promotions';
import { button, expectStamps, expectTexts, figure, fill, link } from '../support/screen';
import type { Setting, Stage, WriteTable } from './stage';

/** Someone else gives two stamps, and the history must end with one event of this type. */
function recording(
  { page, shop }: Setting,
  customer: Customer,
  type: string,
  checkScreen: () => Promise<unknown>,
): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => shop.stamp(customer, 2),
    async check() {
      await checkScreen();
      await expectStamps(page, 2);
      expect(await entriesOf(shop, customer, [type])).toHaveLength(1);
    },
  };
}

async function listOfTwo({ shop }: Setting): Promise<[Promotion, Customer, Customer]> {
  await setShopHour(shop, HOURS.open);
  const ana = await enrolWilling(shop, 'Ana');
  const beto = await enrolWilling(shop, 'Beto');
  return [await startPromotion(shop), ana, beto];
}

export const MESSAGE_WRITES: WriteTable = {
  async replaceCardKey(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana');
    await open(`/app/historial/${ana.id}`, shop.owner);
    await button(page, 'Pasar a su celular').click();
    await button(page, 'Reemplazar enlace').click();
    return {
      control: button(page, 'Sí, reemplazar'),
      request: 'POST /card-key',
      ...recording(setting, ana, 'CardKeyReplaced', async () => {
        const chat = await link(page, 'Enviar por WhatsApp').getAttribute('href');
        expect(chat).toContain(keyIn(await shop.keyedPath(ana)));
        await button(page, 'Cerrar').click();
      }),
    };
  },

  async recordConsent(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana');
    await open(`/app/historial/${ana.id}`, shop.owner);
    await button(page, 'Promociones: no').click();
    return {
      control: button(page, 'Me dijo que sí'),
      request: 'PUT /consent',
      ...recording(setting, ana, 'PromotionsAccepted', () =>
        button(page, 'Promociones: sí').waitFor(),
      ),
    };
  },

  async recordRefusal(setting) {
    const { page, shop, open } = setting;
    const ana = await enrolWilling(shop, 'Ana');
    await open(`/app/historial/${ana.id}`, shop.owner);
    await button(page, 'Promociones: sí').click();
    return {
      control: button(page, 'Me dijo que no'),
      request: 'DELETE /consent',
      ...recording(setting, ana, 'PromotionsDeclined', () =>
        button(page, 'Promociones: no').waitFor(),
      ),
    };
  },

  async startPromotion({ page, shop, open }) {
    await setShopHour(shop, HOURS.open);
    const ana = await enrolWilling(shop, 'Ana');
    await open('/app/mensajes?escribir=all', shop.owner);
    await fill(page, { Mensaje: 'Hoy hay 2×1' }, 'Revisar y enviar');
    return {
      control: button(page, 'Sí, enviar'),
      request: 'POST /promotions',
      elsewhere: () => shop.call('PATCH', `/customers/${ana.id}`, { name: 'Ana Luz' }),
      async check() {
        await expect(button(page, 'Escribir a Ana Luz')).toBeEnabled();
        expect(await promotionsOf(shop)).toHaveLength(1);
      },
    };
  },

  async stopPromotion(setting) {
    const { page, shop, open } = setting;
    const [promotion, ana] = await listOfTwo(setting);
    await mark(shop, promotion, ana);
    await open(`/app/mensajes/${promotion.id}`, shop.owner);
    await button(page, 'Detener').click();
    return {
      control: button(page, 'Sí, detener'),
      request: `DELETE /${promotion.id}`,
      elsewhere: () => shop.stamp(ana, 1),
      async check() {
        await expectTexts(page, 'Promoción detenida.', 'Detenida');
        await expect(figure(page, 'Volvieron en 14 días')).toHaveText('1');
        expect(await promotionsOf(shop)).toMatchObject([{ state: 'ended' }]);
      },
    };
  },

  async markContacted(setting) {
    const { page, shop, open } = setting;
    const [promotion, ana, beto] = await listOfTwo(setting);
    const chats = await catchChats(page);
    await open(`/app/mensajes/${promotion.id}`, shop.owner);
    return {
      control: button(page, 'Escribir a Ana'),
      request: `PUT /${ana.id}`,
      elsewhere: () => mark(shop, promotion, beto),
      async check() {
        await expect(link(page, 'Abrir WhatsApp con Ana')).toBeVisible();
        await expect(figure(page, 'WhatsApp marcados')).toHaveText('2');
        await expect.poll(() => chats.length).toBe(1);
        expect(await entriesOf(shop, ana, ['PromotionSent'])).toHaveLength(1);
      },
    };
  },

  async unmarkContacted(setting) {
    const { page, shop, open } = setting;
    const [promotion, ana, beto] = await listOfTwo(setting);
    await mark(shop, promotion, ana);
    await open(`/app/mensajes/${promotion.id}`, shop.owner);
    await page.getByRole('tab', { name: 'Marcados' }).click();
    return {
      control: button(page, 'Desmarcar a Ana'),
      request: `DELETE /${ana.id}`,
      elsewhere: () => mark(shop, promotion, beto),
      async check() {
        await expectTexts(page, 'Volvió a la lista «Por escribir».');
        await expect(button(page, 'Desmarcar a Beto')).toBeVisible();
        expect(await promotionsOf(shop)).toMatchObject([
          { counts: { toWrite: 1, reachedByWhatsApp: 1 } },
        ]);
      },
    };
  },
};
