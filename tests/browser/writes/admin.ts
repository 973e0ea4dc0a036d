import type { AdminInvitation, Page } from '../../../web/src/shared/api/types';
import { Account, freshEmail, PASSWORD, Shop, setPlan } from '../support/accounts';
import { openAdminRow } from '../support/admin';
import { expect } from '../support/fixtures';
import { button, expectTexts, field, fill, itemsOf } from '../support/screen';
import type { WriteTable } from './stage';

export const ADMIN_WRITES: WriteTable = {
  async changePlan(setting) {
    const { page, shop, admin } = setting;
    // A select cannot be tapped twice, but the question before a downgrade can.
    await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, { plan: 'Pro' });
    await shop.enrolMany(101);
    const plan = field(await openAdminRow(setting), 'Plan de Café Luna');
    await plan.selectOption('Gratis');
    return {
      control: button(page, 'Sí, bajar de plan'),
      request: 'PUT /plan',
      elsewhere: () => shop.call('PATCH', '/card', { reward: 'Un pastel' }),
      async check() {
        await expectTexts(page, 'Plan actualizado con éxito.');
        await expect(plan).toHaveValue('Gratis');
        expect(await shop.call('GET', '')).toMatchObject({ plan: 'Gratis' });
      },
    };
  },

  async deleteBusiness(setting) {
    const { page, shop, admin, server } = setting;
    const listed = await openAdminRow(setting);
    await button(listed, 'Eliminar').click();
    return {
      control: button(page, 'Sí, eliminar permanentemente'),
      request: `DELETE /${shop.id}`,
      elsewhere: () => Shop.register(server),
      async check() {
        await expectTexts(page, 'Negocio "Café Luna" eliminado.');
        await expect(listed).toBeHidden();
        await expect(admin.call('GET', `/businesses/${shop.id}`)).rejects.toThrow('404');
      },
    };
  },

  async changePaidUntil(setting) {
    const { page, shop, admin } = setting;
    await setPlan(admin, shop, 'Pro');
    await button(await openAdminRow(setting), 'Anotar pago: Café Luna').click();
    await fill(page, { 'Pagado hasta': '2090-03-05' });
    return {
      control: button(page, 'Guardar'),
      request: 'PUT /plan',
      elsewhere: () => setPlan(admin, shop, 'Entrepreneur'),
      async check() {
        await expectTexts(page, 'Fecha de pago guardada.', 'Hasta el 5 mar 2090');
        expect(await shop.call('GET', '/billing')).toMatchObject({
          plan: 'Entrepreneur',
          paidUntil: '2090-03-05',
        });
      },
    };
  },

  async inviteAdmin({ page, admin, server, open }) {
    await open('/admin/dashboard', admin);
    return {
      control: button(page, 'Invitar administrador'),
      request: 'POST /invitations',
      elsewhere: () => admin.call('POST', '/admin/invitations', {}),
      async check() {
        const invitation = (await field(page, 'Enlace de invitación').inputValue()).split('=')[1];
        const body = { email: freshEmail(), password: PASSWORD, invitation };
        expect(
          (await Account.open(server, '/admin/register', body)).session.user.isSuperAdmin,
        ).toBe(true);
      },
    };
  },

  async revokeAdminInvitation({ page, admin, server, open }) {
    const issuer = await Account.admin(server);
    const { code } = await issuer.call<{ code: string }>('POST', '/admin/invitations', {});
    const { items } = await admin.call<Page<AdminInvitation>>('GET', '/admin/invitations');
    await open('/admin/administradores', admin);
    const listed = itemsOf(page, 'Invitaciones').filter({ hasText: issuer.email });
    return {
      control: button(listed, 'Revocar'),
      request: `DELETE /${items.find(({ issuedBy }) => issuedBy === issuer.email)?.id}`,
      elsewhere: () => admin.call('POST', '/admin/invitations', {}),
      async check() {
        await expectTexts(page, 'Invitación revocada.');
        await expect(listed).toBeHidden();
        const body = { email: freshEmail(), password: PASSWORD, invitation: code };
        await expect(Account.open(server, '/admin/register', body)).rejects.toThrow('403');
      },
    };
  },

  async removeAdmin({ page, admin, server, open }) {
    const leaver = await Account.admin(server);
    await open('/admin/administradores', admin);
    await button(page, `Quitar a ${leaver.email}`).click();
    return {
      control: button(page, 'Sí, quitar'),
      request: `DELETE /${leaver.session.user.id}`,
      elsewhere: () => admin.call('POST', '/admin/invitations', {}),
      async check() {
        await expectTexts(page, `${leaver.email} ya no administra la plataforma.`);
        await expect(button(page, `Quitar a ${leaver.email}`)).toBeHidden();
        await expect(leaver.call('GET', '/admin/overview')).rejects.toThrow(/: 40[13]/);
      },
    };
  },
};
