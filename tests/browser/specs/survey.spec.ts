import { randomUUID } from 'node:crypto';
import { expect, test } from '../support/fixtures';
import {
  button,
  cut,
  cutUntilRetry,
  deafen,
  expectStamps,
  expectTexts,
  field,
  fill,
  hold,
  link,
  lookUp,
  whileOffline,
} from '../support/screen';

const BANNER = '¡Gana un sello extra! Contesta nuestra encuesta.';

test('the owner writes a survey and switches it on', async ({ page, shop }) => {
  await deafen(page);
  const retry = await cutUntilRetry(page, '/survey');
  await shop.owner.visit(page, '/app/vote');
  await expectTexts(page, 'Error al cargar la configuración de la encuesta.');
  await retry();
  await expect(field(page, 'Mensaje del Banner')).toHaveValue(BANNER);
  await expectTexts(page, 'Resultados de la Encuesta Actual', 'Aún no hay respuestas.');

  await page.getByRole('switch', { name: 'Desactivada' }).click();
  await fill(page, { Pregunta: '¿Frío o caliente?', 'Opción 1': 'Frío' }, 'Guardar Cambios');
  await expectTexts(page, 'La pregunta y ambas opciones son requeridas.');
  await fill(page, { 'Opción 2': ' frío' }, 'Guardar Cambios');
  await expectTexts(page, 'Las dos opciones deben ser distintas.');
  await whileOffline(page, async () => {
    await fill(page, { 'Opción 2': 'Caliente' }, 'Guardar Cambios');
    await expectTexts(page, 'No se pudo guardar la configuración.');
  });
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Configuración de encuesta guardada.');

  await page.reload();
  await expect(page.getByRole('switch')).toHaveText('Activada');
  expect(await shop.call('GET', '/survey')).toMatchObject({
    surveyId: expect.stringMatching(/^survey_\d{13}$/),
  });
});

test('results are rounded, survive a new banner and restart with a new question', async ({
  page,
  shop,
}) => {
  const surveyId = await shop.startSurvey();
  for (const option of [1, 1, 2] as const)
    await shop.vote(await shop.enrol('Ana'), surveyId, option);
  await shop.owner.visit(page, '/app/vote');
  await fill(page, { 'Mensaje del Banner': 'Opina y gana' }, 'Guardar Cambios');
  await expectTexts(
    page,
    'Configuración de encuesta guardada.',
    'Total de respuestas: 3',
    '2 votos (67%)',
    '1 voto (33%)',
  );

  const warning = page.getByText('Al guardar empezará una encuesta nueva');
  await expect(warning).toBeHidden();
  await fill(page, { 'Opción 2': 'Roles de canela' });
  await expect(warning).toContainText('llevas 3 respuestas');
  await button(page, 'Guardar Cambios').click();
  await expectTexts(page, 'Aún no hay respuestas.');
  await expect(warning).toBeHidden();
});

test('a vote earns one stamp, once', async ({ page, shop }) => {
  const maria = await shop.enrol('María Gómez', { stamps: 2 });
  await shop.startSurvey();
  await page.goto(`/view/${shop.slug}`);
  await lookUp(page, maria.phone);
  await link(page, BANNER).click();
  await expectTexts(page, '¡Hola, María! Contesta y gana un sello.', '¿Qué pan horneamos?');
  await expect(page.getByRole('contentinfo')).toHaveText('Con la tecnología de Lealtad');

  const release = await hold(page, '/votes');
  await button(page, 'Orejas').click();
  await expect(button(page, 'Votando...')).toBeDisabled();
  await expect(button(page, 'Conchas')).toBeDisabled();
  release();
  await expectTexts(page, 'Gracias por tu opinión', 'Agregamos un sello a tu tarjeta.');
  await link(page, 'Ver mi tarjeta').click();
  await expectStamps(page, 3);
  await expect(link(page, BANNER)).toBeHidden();

  await page.goto(`/vote/${shop.slug}?customerId=${maria.id}`);
  await expectTexts(page, 'Gracias por tu opinión');
  expect(await shop.call('GET', '/survey/results')).toMatchObject({
    options: [{ count: 0 }, { count: 1 }],
  });
});

test('a vote with no signal says so; a second vote is refused, then thanked', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana');
  const surveyId = await shop.startSurvey();
  const refusal = 'No se pudo registrar tu voto. Es posible que ya hayas votado.';
  await deafen(page);
  await page.goto(`/vote/${shop.slug}?customerId=${ana.id}`);
  await expect(button(page, 'Conchas')).toBeVisible();
  await page.context().setOffline(true);
  await button(page, 'Conchas').click();
  await expect(page.getByRole('alert')).toHaveText(
    /^No se pudo registrar tu voto\. Inténtalo de nuevo\..*Revisa tu internet\.$/,
  );
  await Promise.all([page.waitForResponse('**/cards/*'), page.context().setOffline(false)]);

  await shop.vote(ana, surveyId, 2);
  await button(page, 'Conchas').click();
  await expectTexts(page, 'Gracias por tu opinión', refusal);
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('the vote page names what is missing, and leads back to the card', async ({ page, shop }) => {
  const { id } = await shop.enrol('Ana');
  const expectError = async (path: string, message: string): Promise<void> => {
    await page.goto(path);
    await expect(page.getByRole('alert')).toHaveText(message);
    await expect(link(page, 'Volver a la tarjeta')).toBeVisible();
  };
  const ballot = `/vote/${shop.slug}?customerId=`;

  await expectError(`/vote/${shop.slug}`, 'Información inválida para cargar la encuesta.');
  await expectError(`/vote/no-existe?customerId=${id}`, 'Negocio no encontrado.');
  await expectError(ballot + id, 'No hay una encuesta activa para este negocio.');
  await shop.startSurvey();
  await expectError(ballot + randomUUID(), 'Cliente no encontrado.');
  await cut(page, `GET /cards/${id}`);
  await expectError(ballot + id, 'Ocurrió un error al cargar la encuesta.');
});
