import { expect, test } from '../support/fixtures';
import { button, field } from '../support/screen';

test('the editors and the terms say what moving the goal or a gift does', async ({
  page,
  shop,
}) => {
  await shop.call('PATCH', '/program', { milestones: [{ stamps: 5, reward: 'Un café' }] });
  const recount = page.getByText('la cuenta empieza de nuevo');
  await shop.owner.visit(page, '/app/tarjeta');
  await field(page, 'Sellos para ganarla').selectOption('5');
  await expect(page.getByText('«Un café» a los 5 sellos queda en pausa')).toBeVisible();
  await expect(recount).toBeHidden();
  await field(page, 'Sellos para ganarla').selectOption('8');
  await expect(recount).toBeVisible();

  await page.goto('/app/programa');
  await field(page, 'Qué regalas').fill('Un té');
  await expect(recount).toBeHidden();
  await field(page, 'Al sello').selectOption('7');
  await expect(recount).toBeVisible();
  await shop.call('PATCH', '/program', { milestones: [{ stamps: 4, reward: 'Un pan' }] });
  await page.getByRole('button', { name: /^Guardar/ }).click();
  await expect(page.getByRole('dialog')).toContainText(
    'ahora dice «Un pan» a los 4 sellos, y tú pusiste «Un té» a los 7 sellos.',
  );
  await button(page, 'Guardar lo mío').click();
  await expect
    .poll(() => shop.call('GET', '/program'))
    .toMatchObject({ milestones: [{ stamps: 7, reward: 'Un té' }] });

  await page.goto(`/condiciones/${shop.slug}`);
  await expect(recount).toContainText('al unir dos tarjetas o como saldo inicial no dan');
});
