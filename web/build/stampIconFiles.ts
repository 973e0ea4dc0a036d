import {
  Beer,
  BookOpen,
  Cake,
  Car,
  Coffee,
  Croissant,
  createLucideIcon,
  Dumbbell,
  Flower2,
  IceCreamCone,
  type LucideIcon,
  PawPrint,
  Pizza,
  Scissors,
  Sparkles,
  Star,
} from 'lucide-react';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Plugin } from 'vite';
import { STAMP_ICONS, type StampIcon, stampIconPath } from '../src/shared/stamp-card/stampIcons.ts';

/** The icon set has none. */
const Taco = createLucideIcon('taco', [
  ['path', { key: 'shell', d: 'M6 19a8 8 0 0 1 16 0Z' }],
  ['path', { key: 'fold', d: 'M6 19H4a2 2 0 0 1-2-2' }],
  [
    'path',
    {
      key: 'filling',
      d: 'M2 17a2.6 2.6 0 0 1 .8-4.4 2.8 2.8 0 0 1 3-4.1 3 3 0 0 1 5-1.8 3 3 0 0 1 5.2.5 2.8 2.8 0 0 1 3.3 4.5',
    },
  ],
]);

const DRAWINGS: Record<StampIcon, LucideIcon> = {
  star: Star,
  coffee: Coffee,
  cake: Cake,
  croissant: Croissant,
  pizza: Pizza,
  taco: Taco,
  'ice-cream': IceCreamCone,
  beer: Beer,
  scissors: Scissors,
  sparkles: Sparkles,
  paw: PawPrint,
  flower: Flower2,
  car: Car,
  dumbbell: Dumbbell,
  book: BookOpen,
};

/** Serves each stamp icon as a file of its own, so that a card loads only the one that it wears. */
export function stampIconFiles(): Plugin {
  return {
    name: 'stamp-icon-files',
    generateBundle() {
      for (const icon of STAMP_ICONS)
        this.emitFile({
          type: 'asset',
          fileName: stampIconPath(icon).slice(1),
          source: draw(icon),
        });
    },
    configureServer({ middlewares }) {
      for (const icon of STAMP_ICONS)
        middlewares.use(stampIconPath(icon), (_request, response) => {
          response.setHeader('Content-Type', 'image/svg+xml').end(draw(icon));
        });
    },
  };
}

function draw(icon: StampIcon): string {
  return renderToStaticMarkup(createElement(DRAWINGS[icon], { id: 'icon', strokeWidth: 2.25 }));
}
