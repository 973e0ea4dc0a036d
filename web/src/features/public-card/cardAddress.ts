export interface CardAddress {
  slug: string;
  customerId: string;
}

/** A card's own link. */
export function cardPath({ slug, customerId }: CardAddress): string {
  return `/view/${slug}#c=${customerId}`;
}
