import { type ReactNode, useState } from 'react';
import type { PublicBusiness } from '@/shared/api/types';
import { firstName } from '@/shared/format/text';
import { Confetti } from '@/shared/stamp-card/Confetti';
import type { CardDesign } from '@/shared/stamp-card/design';
import { InkStamp } from '@/shared/stamp-card/InkStamp';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import styles from './Ballot.module.css';

interface BallotProps {
  survey: NonNullable<PublicBusiness['survey']>;
  voterName: string;
  backTo: string;
  onVote: (option: 1 | 2) => Promise<void>;
}

export function Ballot({ survey, voterName, backTo, onVote }: BallotProps): ReactNode {
  const [chosen, setChosen] = useState<1 | 2>();

  async function choose(option: 1 | 2): Promise<void> {
    setChosen(option);
    await onVote(option);
    setChosen(undefined);
  }

  return (
    <>
      <p>¡Hola, {firstName(voterName)}! Contesta y gana un sello.</p>
      <h1>{survey.question}</h1>
      {([1, 2] as const).map((option) => (
        <Button
          key={option}
          size="large"
          isBusy={chosen !== undefined}
          onClick={() => choose(option)}
        >
          {chosen === option ? 'Votando...' : survey[`option${option}`]}
        </Button>
      ))}
      <ButtonLink to={backTo} variant="quiet" replace>
        Volver a la tarjeta
      </ButtonLink>
    </>
  );
}

export function Thanks({ design, backTo }: { design: CardDesign; backTo: string }): ReactNode {
  return (
    <>
      <div className={styles.thanks} role="status">
        <span className={styles.stamp}>
          <InkStamp design={design} />
        </span>
        <h1>Gracias por tu opinión</h1>
        <p>Agregamos un sello a tu tarjeta.</p>
        <Confetti />
      </div>
      <ButtonLink to={backTo} size="large" replace>
        Ver mi tarjeta
      </ButtonLink>
    </>
  );
}
