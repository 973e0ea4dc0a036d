import type { Page } from '@playwright/test';
import { TRADES } from '../../../web/src/features/auth/trades';
import { Account, freshEmail, PASSWORD } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { expectTexts, field, fill } from '../support/screen';

async function register(page: Page): Promise<void> {
  await fill(
    page,
    {
      'Nombre del Negocio': 'El Güero',
      Email: freshEmail(),
      Contraseña: PASSWORD,
      'Confirmar Contraseña': PASSWORD,
    },
    'Crear Cuenta',
  );
  await expectTexts(page, 'Aún no tienes clientes');
}

test('one tap on her trade previews the card that she then gets', async ({ page }) => {
  await page.goto('/register');
  await field(page, 'Taquería').check();
  await expectTexts(page.getByRole('group'), 'Una orden de tacos gratis');
  await expectTexts(page.getByRole('article'), 'Una orden de tacos gratis', 'Te faltan 5 sellos');
  await register(page);
  await expectTexts(page.getByRole('article'), 'Una orden de tacos gratis', 'Te faltan 8 sellos');
});

test('with no trade chosen her card still names a reward', async ({ page }) => {
  await page.goto('/register');
  await register(page);
  await expectTexts(page.getByRole('article'), 'Un regalo de la casa', 'Te faltan 10 sellos');
});

test("every trade's preview is the server's card", async ({ server }) => {
  for (const [trade, { card }] of Object.entries(TRADES)) {
    const registration = { businessName: trade, trade, email: freshEmail(), password: PASSWORD };
    const owner = await Account.open(server, '/auth/register', registration);
    const business = await owner.call('GET', `/businesses/${owner.session.user.id}`);
    expect(business).toMatchObject({ cardSettings: card });
  }
});
