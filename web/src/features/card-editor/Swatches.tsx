import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CardDesign, textColorOf } from '@/shared/stamp-card/design';
import styles from './Swatches.module.css';

type Palette = Pick<CardDesign, 'color' | 'textColorScheme'>;

/** Each comes with the text scheme that reads well on it. */
const PALETTES: Record<string, Palette> = {
  Vainilla: { color: '#FEF3C7', textColorScheme: 'dark' },
  Cempasúchil: { color: '#FFB627', textColorScheme: 'dark' },
  Guayaba: { color: '#FBCFE0', textColorScheme: 'dark' },
  Menta: { color: '#CDEFE0', textColorScheme: 'dark' },
  Bugambilia: { color: '#C70D5C', textColorScheme: 'light' },
  Barro: { color: '#B8380F', textColorScheme: 'light' },
  Nopal: { color: '#0F6B5C', textColorScheme: 'light' },
  Talavera: { color: '#1E3A5F', textColorScheme: 'light' },
  Cacao: { color: '#4A2C20', textColorScheme: 'light' },
};

export function Swatches({
  color,
  onPick,
}: {
  color: string;
  onPick: (palette: Palette) => void;
}): ReactNode {
  return (
    <fieldset className={styles.swatches} aria-label="Combinaciones sugeridas">
      {Object.entries(PALETTES).map(([name, palette]) => {
        const isPicked = palette.color === color.toUpperCase();
        return (
          <button
            key={name}
            type="button"
            title={name}
            aria-label={name}
            aria-pressed={isPicked}
            style={{ background: palette.color, color: textColorOf(palette) }}
            onClick={() => onPick(palette)}
          >
            {isPicked && <Check size={18} />}
          </button>
        );
      })}
    </fieldset>
  );
}
