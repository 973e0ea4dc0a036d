export interface StampDesign {
  stampIcon?: string;
  /** Wins over `stampIcon`. */
  uploadedStampUrl?: string | null;
}

/**
 * What it takes to draw a card. A business's card settings have this shape. What is optional is
 * missing from those that an earlier release left on a device.
 */
export interface CardDesign extends StampDesign {
  name: string;
  reward: string;
  color: string;
  textColorScheme: 'dark' | 'light';
  logoUrl: string;
  stampsPerReward: number;
  uploadedLogoUrl?: string | null;
  hidesLealtad?: boolean;
}

export interface Milestone {
  stamps: number;
  reward: string;
}

/** What a card says until its owner names a reward. */
export const DEFAULT_REWARD = 'Tu Recompensa';

const TEXT_COLORS = { dark: '#2c1320', light: '#ffffff' };
const SLOT_COLOR = '#fffdf8';
const BRAND_INK = '#c70d5c';
const READABLE_CONTRAST = 4.5;

export function logoOf({ uploadedLogoUrl, logoUrl }: CardDesign): string {
  return uploadedLogoUrl ?? logoUrl;
}

/** The letter that stands in for a logo: ours, unless the shop has dropped our name. */
export function initialOf({ name, hidesLealtad }: CardDesign): string {
  const [initial = ''] = hidesLealtad ? name.trim() : 'L';
  return initial.toUpperCase();
}

export function textColorOf(design: Pick<CardDesign, 'textColorScheme'>): string {
  return TEXT_COLORS[design.textColorScheme];
}

/** Stamps take the card's own colour when it shows on a pale slot, and the brand's otherwise. */
export function inkColorOf(design: CardDesign): string {
  return contrastRatio(design.color, SLOT_COLOR) >= READABLE_CONTRAST ? design.color : BRAND_INK;
}

export function isReadable(design: CardDesign): boolean {
  return contrastRatio(design.color, textColorOf(design)) >= READABLE_CONTRAST;
}

/** The WCAG contrast ratio of two #RRGGBB colours, from 1 to 21. */
export function contrastRatio(first: string, second: string): number {
  const luminances = [first, second].map(relativeLuminance);
  return (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05);
}

function relativeLuminance(color: string): number {
  const linear = (offset: number): number => {
    const channel = Number.parseInt(color.slice(offset, offset + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
}
