import { expect, test } from '../support/fixtures';
import { button, doubleTap, expectStamps, expectTexts, fill, PHONE } from '../support/screen';
import { openTill, typePhone } from '../support/till';

// The table in `writes` double-taps every write. These are the taps that change what is under them.

test.use({ viewport: PHONE });

test('the stamp that fills a card does not also spend it, by finger or by Enter', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 9 });
  await shop.owner.visit(page, '/app/dashboard');
  await doubleTap(button(page, 'Sello'));
  await expectTexts(page, '10 de 10');

  await button(page, 'Redimir').click({ trial: true });
  // However long the answer takes, the next Enter is then still the second half of a double one.
  await page.evaluate(() =>
    addEventListener('click', () => {
      for (const animation of document.getAnimations()) animation.pause();
    }),
  );
  await button(page, 'Redimir').press('Enter');
  await expect(button(page, 'Sello')).toBeEnabled();
  await page.keyboard.press('Enter');
  await expect(button(page, 'Sello')).toBeEnabled();
  await expectTexts(page, '0 de 10');
  expect(await shop.stampsOf(ana)).toBe(0);
});

test("a row that another's enrolment has just put under the finger takes no tap", async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  const { x = 0, y = 0 } = (await button(page, 'Sello').boundingBox()) ?? {};
  const watcher = await page.evaluateHandle(
    (spot) => ({
      underFinger: new Promise((resolve) =>
        new MutationObserver(() =>
          resolve(document.elementFromPoint(spot.x, spot.y)?.textContent),
        ).observe(document.querySelector('tbody') as Node, { childList: true }),
      ),
    }),
    { x: x + 20, y: y + 20 },
  );
  await shop.enrol('Beto');
  expect(await watcher.evaluate(({ underFinger }) => underFinger)).toBe('');
  await button(page, 'Sello').first().click();
  await expectTexts(page, '1 sello agregado a Beto. Ahora tiene 1.');
});

test('the survey banner does not vote', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana');
  await shop.startSurvey();
  await page.goto(`/view/${shop.slug}#c=${ana.id}`);
  await doubleTap(page.getByRole('link', { name: '¡Gana un sello extra!' }));
  await expect(button(page, 'Conchas')).toBeEnabled();
  expect(await shop.stampsOf(ana)).toBe(0);
});

test('a dialog takes no second tap as it opens, and lets none through as it closes', async ({
  page,
  shop,
}) => {
  await shop.enrol('Ana');
  await shop.owner.visit(page, '/app/dashboard');
  await doubleTap(button(page, 'Varios'));
  await fill(page, { 'Cantidad de sellos': '3' });
  await doubleTap(button(page, 'Dar 3 sellos'));
  await expectTexts(page, '3 de 10');
});

test('one 0 too many gives no stamp, and "Siguiente" opens no camera', async ({ page, shop }) => {
  const ana = await shop.enrol('Ana', { phone: '3312345600' });
  await openTill(page, shop.owner);
  await typePhone(page, '331234560');
  await doubleTap(button(page, '0'));
  await expectStamps(page, 0);

  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello agregado');
  await doubleTap(button(page, 'Siguiente'));
  await expect(button(page, 'Escanear QR')).toBeVisible();
  expect(await shop.stampsOf(ana)).toBe(1);
});

test('"Sello" that a stamp elsewhere has just turned into "Redimir" takes no tap', async ({
  page,
  shop,
}) => {
  const ana = await shop.enrol('Ana', { stamps: 9 });
  await shop.owner.visit(page, '/app/dashboard');
  const watcher = await button(page, 'Sello').evaluateHandle((control) => ({
    underFinger: new Promise((resolve) =>
      new MutationObserver(() => {
        const { x, y } = control.getBoundingClientRect();
        resolve(document.elementFromPoint(x + 20, y + 20)?.textContent);
      }).observe(control, { childList: true }),
    ),
  }));
  await shop.stamp(ana, 1);
  expect(await watcher.evaluate(({ underFinger }) => underFinger)).toBe('');
});
