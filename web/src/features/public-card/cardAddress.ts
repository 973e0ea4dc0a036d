export interface CardAddress {
  slug: string;
  customerId: string;
}

/** A card's own link, or with no customer, the page where one is looked up. */
export function cardPath({ slug, customerId }: CardAddress): string {
  return customerId ? `/view/${slug}#c=${customerId}` : `/view/${slug}`;
}
