import { Gift } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { countOf } from '../format/text';
import { CardLogo } from './CardLogo';
import { Confetti } from './Confetti';
import { type CardDesign, DEFAULT_REWARD, inkColorOf, type Milestone, textColorOf } from './design';
import { type Progress, progressOf } from './progress';
import styles from './StampCard.module.css';
import { StampGrid } from './StampGrid';

interface StampCardProps {
  design: CardDesign;
  stamps: number;
  /** As the server said it. Only a preview or a replay leaves it out. */
  rewardsReady?: number;
  milestones?: readonly Milestone[];
  holderName?: string;
  holderPhone?: string;
}

export function StampCard({
  design,
  stamps,
  rewardsReady,
  milestones,
  holderName,
  holderPhone,
}: StampCardProps): ReactNode {
  const name = design.name.trim() || 'Nombre del Negocio';
  const progress = progressOf(stamps, design.stampsPerReward, rewardsReady);
  return (
    <article className={styles.card} style={cardColors(design)} aria-label={`Tarjeta de ${name}`}>
      <div className={styles.paper}>
        <div className={styles.face}>
          <div className={styles.heading}>
            <CardLogo design={design} />
            <div>
              <p className={styles.name}>{name}</p>
              <p className={styles.holder}>
                <span>{holderName ?? 'Tarjeta de lealtad'}</span>{' '}
                {holderPhone && <span>{holderPhone}</span>}
              </p>
            </div>
          </div>
          <StampGrid
            filled={progress.filledSlots}
            goal={design.stampsPerReward}
            stamp={design}
            milestones={milestones}
          />
        </div>
        <div className={styles.stub}>
          <div>
            <p className={styles.progress}>{describeProgress(progress)}</p>
            <p className={styles.reward}>{design.reward.trim() || DEFAULT_REWARD}</p>
            {progress.rewardsReady > 0 && progress.remainder > 0 && (
              <p className={styles.remainder}>
                Y ya llevas {countOf(progress.remainder, 'sello')} para la siguiente.
              </p>
            )}
          </div>
          <Gift size={28} strokeWidth={1.75} />
        </div>
      </div>
      {progress.rewardsReady > 0 && <Confetti />}
    </article>
  );
}

/** The custom properties that paint a card, or anything dressed to match it. */
export function cardColors(design: CardDesign): CSSProperties & Record<`--${string}`, string> {
  return {
    '--card-color': design.color,
    '--card-text': textColorOf(design),
    '--card-ink': inkColorOf(design),
  };
}

function describeProgress({ rewardsReady, missing }: Progress): string {
  if (rewardsReady > 1) return `¡Tienes ${rewardsReady} recompensas listas!`;
  if (rewardsReady === 1) return '¡Tu recompensa está lista!';
  // A card and its goal arrive apart, so they can disagree for a moment after the goal changes.
  if (missing === 0) return 'Un momento...';
  return missing === 1 ? 'Te falta 1 sello' : `Te faltan ${missing} sellos`;
}
