import { expect, type Page } from '@playwright/test';
import type { Account } from './accounts';
import { button, expectTexts } from './screen';

export async function typePhone(page: Page, phone: string): Promise<void> {
  for (const digit of phone) await button(page, digit).click();
}

export async function openTill(page: Page, account: Account, origin?: string): Promise<void> {
  await account.visit(page, '/app/caja', origin);
  await expect(button(page, 'Escanear QR')).toBeVisible();
}

/** Gives a stamp that cannot be sent yet, and frees the till. */
export async function queueStamp(page: Page, phone: string): Promise<void> {
  await expect(button(page, 'Escanear QR')).toBeVisible();
  await page.keyboard.type(phone);
  await button(page, 'Dar sello').click();
  await expectTexts(page, 'Sello guardado para enviar');
  await button(page, 'Siguiente').click();
}

/** Waits until the app's files are on the device, so that it would open offline. */
export async function installed(page: Page): Promise<void> {
  await expect
    .poll(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), {
      timeout: 30_000,
    })
    .toBe(true);
}
