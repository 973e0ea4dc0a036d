import type { Locator, Page } from '@playwright/test';
import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { button } from './screen';

/** What a phone would read from this part of the screen. */
export async function readQr(locator: Locator): Promise<string | undefined> {
  const { data, width, height } = PNG.sync.read(await locator.screenshot());
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

/** A logo of sorts: a crescent on a square of marigold. */
export function drawLogo(side = 96): Buffer {
  const picture = new PNG({ width: side, height: side });
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [x, y] = [(pixel % side) / side, Math.floor(pixel / side) / side];
    const isMoon = Math.hypot(x - 0.5, y - 0.5) < 0.34 && Math.hypot(x - 0.66, y - 0.4) > 0.27;
    picture.data.set(isMoon ? [44, 19, 32, 255] : [255, 182, 39, 255], pixel * 4);
  }
  return PNG.sync.write(picture);
}

/** A white disc on nothing, as is made for dark backgrounds. */
export function drawWhiteLogo(side = 96): Buffer {
  const picture = new PNG({ width: side, height: side });
  for (let pixel = 0; pixel < side * side; pixel++) {
    const isDisc = Math.hypot((pixel % side) / side - 0.5, pixel / side / side - 0.5) < 0.34;
    picture.data.set([255, 255, 255, isDisc ? 255 : 0], pixel * 4);
  }
  return PNG.sync.write(picture);
}

export function pictureFile(buffer = drawLogo()): {
  name: string;
  mimeType: string;
  buffer: Buffer;
} {
  return { name: 'logo.png', mimeType: 'image/png', buffer };
}

/** Presses a button that opens the device's file chooser, and picks a file there. */
export async function choosePicture(page: Page, label: string, buffer?: Buffer): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, label).click(),
  ]);
  await chooser.setFiles(pictureFile(buffer));
}

/** How many pixels wide the browser found a picture to be: none if it did not load. */
export function loadedWidth(picture: Locator): Promise<number> {
  return picture.evaluate((image: HTMLImageElement) => image.naturalWidth);
}
