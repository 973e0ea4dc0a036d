import type { CardDesign } from './design';

function sample(
  name: string,
  reward: string,
  color: string,
  textColorScheme: CardDesign['textColorScheme'],
): CardDesign {
  return { name, reward, color, textColorScheme, logoUrl: '', stampsPerReward: 10 };
}

/** Cards that illustrate the public site. Their names say that they belong to nobody. */
export const SAMPLE_CARDS = {
  cafe: sample('Tu Cafetería', 'Un café de olla gratis', '#FEF3C7', 'dark'),
  restaurant: sample('Tu Restaurante', 'Una orden de tacos', '#B8380F', 'light'),
  salon: sample('Tu Estética', 'Un manicure de regalo', '#FBCFE0', 'dark'),
  barber: sample('Tu Barbería', 'El próximo corte, gratis', '#1E3A5F', 'light'),
  shop: sample('Tu Tienda', '$100 para tu compra', '#0F6B5C', 'light'),
};
