import { type SyntheticEvent, useState } from 'react';

const SIDE = 32;
const LIGHT = 200;

/** "light" would be lost on white. Another site's picture cannot be read, and is "unknown". */
type Tone = 'light' | 'plain' | 'unknown';

/** The props of an `img` whose backing depends on what it shows. */
export function useTone(): {
  'data-tone': Tone;
  onLoad: (event: SyntheticEvent<HTMLImageElement>) => void;
} {
  const [tone, setTone] = useState<Tone>('plain');
  return { 'data-tone': tone, onLoad: (event) => setTone(toneOf(event.currentTarget)) };
}

function toneOf(image: HTMLImageElement): Tone {
  try {
    const context = document.createElement('canvas').getContext('2d');
    context?.drawImage(image, 0, 0, SIDE, SIDE);
    const bytes = context?.getImageData(0, 0, SIDE, SIDE).data ?? [];
    let cover = 0;
    let light = 0;
    for (let at = 0; at < bytes.length; at += 4) {
      const [red = 0, green = 0, blue = 0, alpha = 0] = bytes.slice(at, at + 4);
      cover += alpha / 255;
      if (0.3 * red + 0.6 * green + 0.1 * blue > LIGHT) light += alpha / 255;
    }
    const isSeeThrough = cover < SIDE * SIDE * 0.95;
    return isSeeThrough && light > cover / 2 ? 'light' : 'plain';
  } catch {
    return 'unknown';
  }
}
