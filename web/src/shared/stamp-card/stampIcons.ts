export const DEFAULT_STAMP = 'heart';

/** The stamps that a shop can choose instead of the default one. */
export const STAMP_ICONS = [
  'star',
  'coffee',
  'cake',
  'croissant',
  'pizza',
  'taco',
  'ice-cream',
  'beer',
  'scissors',
  'sparkles',
  'paw',
  'flower',
  'car',
  'dumbbell',
  'book',
] as const;

export type StampIcon = (typeof STAMP_ICONS)[number];

export type StampName = StampIcon | typeof DEFAULT_STAMP;

/** False for the default stamp, and for one that only a newer release knows. */
export function isStampIcon(name: string | undefined): name is StampIcon {
  return STAMP_ICONS.some((icon) => icon === name);
}

/** The build writes these files, and the service worker keeps them with the rest of the app. */
export function stampIconPath(icon: StampIcon): string {
  return `/stamps/${icon}.svg`;
}
