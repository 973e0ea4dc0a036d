import { uploadPicture } from '../support/brand';
import { expect } from '../support/fixtures';
import { pictureFile } from '../support/pictures';
import { button, expectTexts } from '../support/screen';
import type { WriteTable } from './stage';

export const BRAND_WRITES: WriteTable = {
  async uploadPicture({ page, shop, open }) {
    await open('/app/tarjeta', shop.owner);
    page.on('filechooser', (chooser) => chooser.setFiles(pictureFile()));
    return {
      control: button(page, 'Subir logo'),
      request: 'PUT /logo',
      elsewhere: () => shop.call('PATCH', '/card', { reward: 'Una concha' }),
      async check() {
        await expectTexts(page, 'Tu logo ya está en tu tarjeta.', 'Una concha');
        await expect(page.getByAltText('Logo del negocio')).toBeVisible();
        expect(await shop.call('GET', '')).toMatchObject({
          cardSettings: { reward: 'Una concha', uploadedLogoUrl: expect.any(String) },
        });
      },
    };
  },

  async removePicture({ page, shop, open }) {
    await uploadPicture(shop, 'logo');
    await open('/app/tarjeta', shop.owner);
    return {
      control: button(page, 'Quitar logo'),
      request: 'DELETE /logo',
      elsewhere: () => shop.call('PATCH', '/card', { reward: 'Una concha' }),
      async check() {
        await expectTexts(page, 'Quitamos el logo que subiste.', 'Una concha');
        await expectTexts(page.getByRole('article'), 'L');
        expect(await shop.call('GET', '')).toMatchObject({
          cardSettings: { reward: 'Una concha', uploadedLogoUrl: null },
        });
      },
    };
  },
};
