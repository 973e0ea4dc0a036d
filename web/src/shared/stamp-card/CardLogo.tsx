import type { ReactNode } from 'react';
import { type CardDesign, initialOf, logoOf } from './design';
import styles from './StampCard.module.css';
import { usePicture } from './usePicture';

export function CardLogo({ design }: { design: CardDesign }): ReactNode {
  const picture = usePicture(logoOf(design));
  return (
    <span className={styles.logo}>
      {picture ? (
        <img alt="Logo del negocio" referrerPolicy="no-referrer" {...picture} />
      ) : (
        <span aria-hidden="true">{initialOf(design)}</span>
      )}
    </span>
  );
}
