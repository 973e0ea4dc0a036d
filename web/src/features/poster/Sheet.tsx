import { type CSSProperties, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Branch } from '@/shared/api/types';
import type { CardDesign, Milestone } from '@/shared/stamp-card/design';
import { cardColors, StampCard } from '@/shared/stamp-card/StampCard';
import { PapelPicado } from '@/shared/ui/layout/PapelPicado';
import { QrCode } from '@/shared/ui/sharing/QrCode';
import styles from './Poster.module.css';

export type Format = 'letter' | 'tent';

/** The 7.5 inches between a letter sheet's margins. */
const SHEET_WIDTH_PX = 720;

interface FaceProps {
  design: CardDesign;
  milestones: Milestone[];
  link: string;
  branch: Branch | undefined;
}

/** The page as it will print, shrunk to fit the screen. */
export function Sheet({ format, ...face }: FaceProps & { format: Format }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setScale((entry?.contentRect.width ?? SHEET_WIDTH_PX) / SHEET_WIDTH_PX),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={frame} className={styles.frame} style={{ '--scale': scale } as CSSProperties}>
      <div className={styles[format]} style={cardColors(face.design)}>
        {format === 'tent' && <Face {...face} />}
        <Face {...face} />
      </div>
    </div>
  );
}

function Face({ design, milestones, link, branch }: FaceProps): ReactNode {
  // Paper does not scroll: a long card gets smaller slots rather than more rows.
  const columns = Math.min(Math.max(Math.ceil(design.stampsPerReward / 2), 5), 10);
  return (
    <div className={styles.face}>
      <PapelPicado />
      <p className={styles.headline}>Aquí tus visitas tienen premio</p>
      <Fitted>
        <div className={styles.card} style={{ '--card-columns': columns } as CSSProperties}>
          <StampCard
            design={design}
            stamps={Math.ceil(design.stampsPerReward * 0.6)}
            milestones={milestones}
          />
        </div>
      </Fitted>
      <div className={styles.code}>
        <QrCode text={link} label="Código QR de tu página" />
        <div>
          <strong>Escanea y estrena tu tarjeta</strong>
          <p>Solo necesitas tu teléfono. Sin apps.</p>
          <small>{link.replace(/^https?:\/\//, '')}</small>
        </div>
      </div>
      {branch && (
        <p className={styles.branch}>
          <strong>{branch.name}</strong>
          {branch.address && ` · ${branch.address}`}
        </p>
      )}
    </div>
  );
}

/** Shrinks its content to the height that the sheet has left, however long the reward is. */
function Fitted({ children }: { children: ReactNode }): ReactNode {
  const slot = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [fit, setFit] = useState(1);

  useLayoutEffect(() => {
    const [room, wanted] = [slot.current, content.current];
    if (!room || !wanted) return undefined;
    const observer = new ResizeObserver(() =>
      setFit(Math.min(room.offsetHeight / wanted.offsetHeight, 1)),
    );
    observer.observe(room);
    observer.observe(wanted);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={slot} className={styles.slot}>
      <div ref={content} style={{ transform: `translate(-50%, -50%) scale(${fit})` }}>
        {children}
      </div>
    </div>
  );
}
