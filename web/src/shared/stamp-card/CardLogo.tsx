import type { ReactNode } from 'react';
import { type CardDesign, initialOf, logoOf } from './design';
import styles from './StampCard.module.css';
import { usePicture } from './usePicture';
import { useTone } from './useTone';

export function CardLogo({ design }: { design: CardDesign }): ReactNode {
  const picture = usePicture(logoOf(design));
  const tone = useTone();
  return (
    <span className={styles.logo}>
      {picture ? (
        <span className={styles.tile}>
          <img alt="Logo del negocio" referrerPolicy="no-referrer" {...picture} {...tone} />
        </span>
      ) : (
        <span aria-hidden="true">{initialOf(design)}</span>
      )}
    </span>
  );
}
