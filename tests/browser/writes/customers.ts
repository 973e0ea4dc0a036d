import type { Customer } from '../../../web/src/shared/api/types';
import type { Shop } from '../support/accounts';
import { expect } from '../support/fixtures';
import { button, chooseFile, expectStamps, expectTexts, fill, link, row } from '../support/screen';
import { typePhone } from '../support/till';
import type { Setting, Stage, WriteTable } from './stage';

const NEWCOMER = { 'Nombre Completo': 'Caro', 'Número de Teléfono': '3312345678' };

async function namesIn(shop: Shop): Promise<string[]> {
  const { items } = await shop.call<{ items: Customer[] }>('GET', '/customers');
  return items.map(({ name }) => name).sort();
}

/** Someone else gives two stamps, and the card must end on this balance, on screen too. */
function endingOn(
  { page, shop }: Setting,
  customer: Customer,
  balance: number,
  shownAs: 'card' | 'row',
): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => shop.stamp(customer, 2),
    async check() {
      await (shownAs === 'row'
        ? expectTexts(page, `${balance} de 10`)
        : expectStamps(page, balance));
      expect(await shop.stampsOf(customer)).toBe(balance);
    },
  };
}

/** Someone else enrols Beto, and the dashboard must end on these names. */
function listing(
  { page, shop }: Setting,
  names: string[],
  said: string | RegExp,
): Pick<Stage, 'elsewhere' | 'check'> {
  return {
    elsewhere: () => shop.enrol('Beto'),
    async check() {
      await expect(page.getByText(said)).toBeVisible();
      expect(await namesIn(shop)).toEqual(names);
      await link(page, 'Dashboard').click();
      await expect(button(page, 'Sello')).toHaveCount(names.length);
    },
  };
}

export const CUSTOMER_WRITES: WriteTable = {
  async stamp(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana');
    await open('/app/dashboard', shop.owner);
    return {
      control: button(page, 'Sello'),
      request: 'POST /stamps',
      ...endingOn(setting, ana, 3, 'row'),
    };
  },

  async redeem(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana', { stamps: 10 });
    await open('/app/dashboard', shop.owner);
    return {
      control: button(page, 'Redimir'),
      request: 'POST /redemptions',
      ...endingOn(setting, ana, 2, 'row'),
    };
  },

  async redeemGift(setting) {
    const { page, shop, open } = setting;
    await shop.call('PATCH', '/program', { welcomeGift: 'Un pan' });
    const ana = await shop.enrol('Ana', { stamps: 1 });
    await open('/app/caja', shop.owner);
    await typePhone(page, ana.phone);
    const { elsewhere, check } = endingOn(setting, ana, 3, 'card');
    return {
      control: button(page, 'Canjear Un pan'),
      request: 'POST /redemptions',
      elsewhere,
      async check() {
        await expectTexts(page, 'Regalo canjeado');
        await check();
        expect(await shop.call('GET', `/customers/${ana.id}`)).toMatchObject({ gifts: [] });
      },
    };
  },

  async undo(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana', { stamps: 4 });
    await open(`/app/historial/${ana.id}`, shop.owner);
    await button(page, 'Deshacer').click();
    return {
      control: button(page, 'Sí, deshacer'),
      request: 'POST /reversals',
      ...endingOn(setting, ana, 2, 'card'),
    };
  },

  async tillStamp(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana');
    await open('/app/caja', shop.owner);
    await typePhone(page, ana.phone);
    return {
      control: button(page, 'Dar sello'),
      request: 'POST /stamps',
      doubt: '1 sello por enviar',
      ...endingOn(setting, ana, 3, 'card'),
    };
  },

  async tillUndo(setting) {
    const { page, shop, front, open } = setting;
    const ana = await shop.enrol('Ana');
    await open('/app/caja', shop.owner);
    await typePhone(page, ana.phone);
    front.drops = /stamps$/;
    await button(page, 'Dar sello').click();
    const { elsewhere, check } = endingOn(setting, ana, 2, 'card');
    return {
      control: button(page, 'Deshacer'),
      request: 'POST /reversals',
      doubt: '1 corrección por enviar',
      afterTap() {
        front.drops = undefined;
      },
      elsewhere,
      check: () => expect(page.getByText('por enviar')).toBeHidden().then(check),
    };
  },

  async vote(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana');
    await shop.startSurvey();
    await open(`/vote/${shop.slug}?customerId=${ana.id}`);
    const { elsewhere, check } = endingOn(setting, ana, 3, 'card');
    return {
      control: button(page, 'Conchas'),
      request: 'POST /votes',
      elsewhere,
      check: () => link(page, 'Ver mi tarjeta').click().then(check),
    };
  },

  async withdrawConsent(setting) {
    const { page, shop, open } = setting;
    const body = { name: 'Ana', phone: '5512345678', acceptsPromotions: true };
    const ana = await shop.call<Customer>('POST', '/customers', body);
    await open(`/view/${shop.slug}#c=${ana.id}`);
    const control = button(page, 'Ya no quiero promociones');
    const { elsewhere, check } = endingOn(setting, ana, 2, 'card');
    return {
      control,
      request: 'DELETE /consent',
      elsewhere,
      async check() {
        await expect(control).toBeHidden();
        await check();
        expect(await shop.call('GET', `/customers/${ana.id}`)).toMatchObject({
          acceptsPromotions: false,
        });
      },
    };
  },

  async enrolOneself({ page, shop, open }) {
    await open(`/view/${shop.slug}`);
    await button(page, '¿Primera vez? Regístrate').click();
    await fill(page, NEWCOMER);
    return {
      control: button(page, 'Registrarme'),
      request: 'POST /customers',
      elsewhere: () => shop.call('PATCH', '/card', { reward: 'Un pastel' }),
      async check() {
        await expectTexts(page, '¡Hola, Caro!', 'Un pastel');
        expect(await namesIn(shop)).toEqual(['Caro']);
      },
    };
  },

  async enrol(setting) {
    const { page, shop, open } = setting;
    await open('/app/nuevo-cliente', shop.owner);
    await fill(page, NEWCOMER);
    return {
      control: button(page, 'Registrar Cliente'),
      request: 'POST /customers',
      ...listing(setting, ['Beto', 'Caro'], 'Cliente "Caro" registrado con éxito.'),
    };
  },

  async import(setting) {
    const { page, shop, open } = setting;
    await open('/app/importar', shop.owner);
    await chooseFile(page, 'Nombre,Teléfono\nCaro,3312345678\n');
    await expect(button(page, 'Importar')).toBeEnabled();
    return {
      control: button(page, 'Importar'),
      request: 'POST /imports',
      ...listing(
        setting,
        ['Beto', 'Caro'],
        /^(1 cliente importado|La importación sí se completó\. Ahora tienes 2 clientes)\.$/,
      ),
    };
  },

  async deleteCustomer(setting) {
    const { page, shop, open } = setting;
    const { id } = await shop.enrol('Ana');
    await open(`/app/editar-cliente/${id}`, shop.owner);
    await button(page, 'Eliminar Cliente').click();
    return {
      control: button(page, 'Sí, eliminar cliente'),
      request: `DELETE /${id}`,
      ...listing(setting, ['Beto'], 'Cliente "Ana" eliminado permanentemente.'),
    };
  },

  async editCustomer({ page, shop, open }) {
    const { id } = await shop.enrol('Ana');
    await open(`/app/editar-cliente/${id}`, shop.owner);
    await fill(page, { 'Nombre Completo': 'Ana Luz' });
    return {
      control: button(page, 'Guardar Cambios'),
      request: `PATCH /${id}`,
      elsewhere: () => shop.call('PATCH', `/customers/${id}`, { phone: '8112345678' }),
      async check() {
        await expect(row(page, 'Ana Luz')).toContainText('81 1234 5678');
        expect(await shop.call('GET', `/customers/${id}`)).toMatchObject({
          name: 'Ana Luz',
          phone: '8112345678',
        });
      },
    };
  },

  async merge(setting) {
    const { page, shop, open } = setting;
    const ana = await shop.enrol('Ana', { stamps: 1 });
    const duplicate = await shop.enrol('Anita', { stamps: 3 });
    await open(`/app/fusionar/${ana.id}?con=${duplicate.id}`, shop.owner);
    return {
      control: button(page, 'Unir tarjetas'),
      request: 'POST /merges',
      ...endingOn(setting, ana, 6, 'card'),
    };
  },
};
