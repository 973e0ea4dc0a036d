import { expect, type Locator, type Page } from '@playwright/test';
import type { Account, Shop } from './accounts';
import { fill, row } from './screen';

interface AdminSetting {
  page: Page;
  shop: Shop;
  admin: Account;
  open?: (path: string, account: Account) => Promise<void>;
}

/** The admin's list, searched down to the shop. */
export async function openAdminRow({
  page,
  shop,
  admin,
  open = (path, account) => account.visit(page, path),
}: AdminSetting): Promise<Locator> {
  const listed = (): Promise<unknown> =>
    admin.call('GET', `/admin/businesses?q=${shop.owner.email}`);
  await expect.poll(listed).toMatchObject({ items: [{ id: shop.id }] });
  await open('/admin/dashboard', admin);
  await Promise.all([
    page.waitForResponse(/businesses\?q=/),
    fill(page, { 'Buscar negocio': shop.owner.email }),
  ]);
  return row(page, shop.owner.email);
}
