import type { CSSProperties, ReactNode } from 'react';
import type { StampDesign } from './design';
import styles from './InkStamp.module.css';
import { isStampIcon, stampIconPath } from './stampIcons';
import { usePicture } from './usePicture';

interface InkStampProps {
  design?: StampDesign;
  style?: CSSProperties;
}

/** The shop's stamp, filling its positioned parent. */
export function InkStamp({ design = {}, style }: InkStampProps): ReactNode {
  const { stampIcon, uploadedStampUrl } = design;
  const picture = usePicture(uploadedStampUrl);
  if (picture) return <img className={styles.picture} alt="" style={style} {...picture} />;
  return (
    <svg className={styles.ink} viewBox="0 0 48 48" aria-hidden="true" style={style}>
      <circle cx="24" cy="24" r="21.5" fill="none" stroke="currentColor" strokeWidth="2.8" />
      {isStampIcon(stampIcon) ? (
        <use href={`${stampIconPath(stampIcon)}#icon`} x="10.5" y="10.5" width="27" height="27" />
      ) : (
        <Heart />
      )}
    </svg>
  );
}

function Heart(): ReactNode {
  return (
    <>
      <circle
        cx="24"
        cy="24"
        r="16.8"
        fill="none"
        stroke="currentColor"
        strokeWidth="1.7"
        strokeLinecap="round"
        strokeDasharray="0 1"
        pathLength="26"
      />
      <path
        fill="currentColor"
        d="M24 35c-8-5.5-11-9.4-11-13.5a6 6 0 0 1 11-3.3 6 6 0 0 1 11 3.3c0 4.1-3 8-11 13.5Z"
      />
    </>
  );
}
