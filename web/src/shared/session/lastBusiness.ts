// Browsers that block storage throw on any access. The account then opens its first business.

export function recallBusiness(userId: string): string | undefined {
  try {
    return localStorage.getItem(keyOf(userId)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function rememberBusiness(userId: string, businessId: string): void {
  try {
    localStorage.setItem(keyOf(userId), businessId);
  } catch {
    // The choice lasts until the page is closed.
  }
}

function keyOf(userId: string): string {
  return `lealtad.business.${userId}`;
}
