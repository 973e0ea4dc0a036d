import { PASSWORD } from '../support/accounts';
import { expect, test } from '../support/fixtures';
import { button, deafen, expectTexts, field, fill, heading, link, row } from '../support/screen';

const CLASH = 'Alguien más cambió esto mientras editabas';

for (const hears of [true, false]) {
  test.describe(hears ? 'a form that hears of changes' : 'a form whose stream is down', () => {
    test.beforeEach(async ({ page }) => {
      if (!hears) await deafen(page);
    });

    test("saves the survey's banner and leaves a newer question alone", async ({ page, shop }) => {
      await shop.startSurvey();
      await shop.owner.visit(page, '/app/vote');
      await fill(page, { 'Mensaje del Banner': 'Opina y gana' });
      const { surveyId } = await shop.call<{ surveyId: string }>('PATCH', '/survey', {
        question: '¿Frío o caliente?',
      });
      await button(page, 'Guardar Cambios').click();
      await expectTexts(page, 'Configuración de encuesta guardada.');
      await expect(field(page, 'Pregunta')).toHaveValue('¿Frío o caliente?');
      expect(await shop.call('GET', '/survey')).toMatchObject({
        surveyId,
        question: '¿Frío o caliente?',
        bannerMessage: 'Opina y gana',
      });
    });

    test('asks before it overwrites the same field, and only then does', async ({ page, shop }) => {
      await shop.owner.visit(page, '/app/tarjeta');
      await fill(page, { Recompensa: 'Una concha' });
      await shop.call('PATCH', '/card', { reward: 'Un pastel', stampsPerReward: 6 });
      await button(page, 'Guardar Cambios').click();
      await expect(page.getByRole('dialog', { name: CLASH })).toContainText(
        'Recompensa: ahora dice «Un pastel», y tú pusiste «Una concha».',
      );
      await button(page, 'Cancelar').click();
      await expect(field(page, 'Recompensa')).toHaveValue('Una concha');
      expect(await shop.call('GET', '')).toMatchObject({ cardSettings: { reward: 'Un pastel' } });

      await button(page, 'Guardar Cambios').click();
      await button(page, 'Guardar lo mío').click();
      await expectTexts(page, 'Cambios guardados con éxito');
      expect(await shop.call('GET', '')).toMatchObject({
        cardSettings: { reward: 'Una concha', stampsPerReward: 6 },
      });
    });
  });
}

for (const action of ['deleting', 'saving'] as const) {
  test(`${action} a duplicate that was merged away spares the survivor, and shows it`, async ({
    page,
    shop,
  }) => {
    const survivor = await shop.enrol('María Gómez', { stamps: 7 });
    const duplicate = await shop.enrol('Maria Gomes');
    await deafen(page);
    await shop.owner.visit(page, `/app/editar-cliente/${duplicate.id}`);
    await fill(page, { 'Nombre Completo': 'Duplicada' });
    await shop.call('POST', `/customers/${survivor.id}/merges`, { sourceId: duplicate.id });

    const refusal = page.waitForResponse((response) => response.status() === 412);
    if (action === 'deleting') await button(page, 'Eliminar Cliente').click();
    await button(page, action === 'deleting' ? 'Sí, eliminar cliente' : 'Guardar Cambios').click();
    await refusal;
    await expect(heading(page, 'Editar a María Gómez')).toBeVisible();
    await expect(page.getByText('La tarjeta que abriste se unió a la de')).toBeVisible();
    await expect(field(page, 'Nombre Completo')).toHaveValue('María Gómez');
    expect(await shop.call('GET', `/customers/${survivor.id}`)).toMatchObject({
      name: 'María Gómez',
      stamps: 7,
    });
  });
}

test('going to read the terms loses nothing of a registration', async ({ page }) => {
  await page.goto('/register');
  await fill(page, { 'Nombre del Negocio': 'Café Sol', Contraseña: PASSWORD });
  await link(page, 'términos y condiciones').click();
  await expect(heading(page, 'Términos y Condiciones')).toBeVisible();
  await page.goBack();
  await expect(field(page, 'Nombre del Negocio')).toHaveValue('Café Sol');
  await expect(field(page, 'Contraseña')).toHaveValue(PASSWORD);
});

test('an edited form that is left comes back as it was, until it is discarded', async ({
  page,
  shop,
}) => {
  await shop.owner.visit(page, '/app/tarjeta');
  await fill(page, { Recompensa: 'Una concha' });
  await link(page, 'Encuesta').click();
  await expect(heading(page, 'Gestionar Encuesta')).toBeVisible();
  await link(page, 'Mi Tarjeta').click();
  await expect(field(page, 'Recompensa')).toHaveValue('Una concha');
  await button(page, 'Descartarlo').click();
  await expect(field(page, 'Recompensa')).toHaveValue('Tu Recompensa');
});

test('Back finds a search, a tab and a period as they were left', async ({ page, shop }) => {
  await shop.enrol('Ana', { stamps: 12 });
  await shop.enrol('Beto');
  await shop.owner.visit(page, '/app/dashboard');
  await fill(page, { 'Buscar cliente': 'Ana' });
  await expect(heading(page, 'Resultados de la búsqueda')).toBeVisible();
  await link(page, 'Métricas').click();
  await field(page, 'Periodo').selectOption('7');
  await page.getByRole('tab', { name: 'Equipo' }).click();
  await link(page, 'Historial').click();
  await expect(heading(page, 'Historial de Ana')).toBeVisible();

  await page.goBack();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Equipo');
  await expect(field(page, 'Periodo')).toHaveValue('7');
  await page.goBack();
  await expect(field(page, 'Buscar cliente')).toHaveValue('Ana');
  await expect(row(page, 'Ana')).toBeVisible();
  await expect(row(page, 'Beto')).toBeHidden();
});
