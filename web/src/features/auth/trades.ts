import type { CardDesign } from '@/shared/stamp-card/design';

type FirstCard = Omit<CardDesign, 'name' | 'logoUrl'>;

function trade(
  label: string,
  reward: string,
  stampsPerReward: number,
  color: string,
  textColorScheme: CardDesign['textColorScheme'],
  stampIcon: string,
): { label: string; card: FirstCard } {
  return { label, card: { reward, stampsPerReward, color, textColorScheme, stampIcon } };
}

/** Previews of the cards that the server gives. A browser test keeps the two alike. */
export const TRADES = {
  cafe: trade('Cafetería', 'Un café gratis', 8, '#5B3A29', 'light', 'coffee'),
  bakery: trade('Panadería', 'Una pieza de pan dulce gratis', 8, '#FDE3B8', 'dark', 'croissant'),
  restaurant: trade('Restaurante', 'Un postre de la casa', 6, '#7F1D1D', 'light', 'cake'),
  taqueria: trade('Taquería', 'Una orden de tacos gratis', 8, '#166534', 'light', 'taco'),
  'ice-cream': trade('Heladería', 'Un helado gratis', 8, '#FBCFE8', 'dark', 'ice-cream'),
  bar: trade('Bar', 'Una botana de la casa', 6, '#1E293B', 'light', 'beer'),
  barber: trade('Barbería', 'Un corte gratis', 6, '#1E3A5F', 'light', 'scissors'),
  beauty: trade('Estética', 'Un tratamiento de regalo', 6, '#E9D5FF', 'dark', 'sparkles'),
  pets: trade('Mascotas', 'Un baño gratis para tu mascota', 6, '#CCFBF1', 'dark', 'paw'),
  'car-wash': trade('Autolavado', 'Un lavado gratis', 6, '#075985', 'light', 'car'),
  gym: trade('Gimnasio', 'Una clase gratis', 12, '#27272A', 'light', 'dumbbell'),
  other: trade('Otro', 'Un regalo de la casa', 10, '#FEF3C7', 'dark', 'star'),
};

export type Trade = keyof typeof TRADES;
