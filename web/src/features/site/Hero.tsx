import { Gift, Stamp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { rewardsIn } from '@/shared/stamp-card/progress';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { SAMPLE_CARDS } from '@/shared/stamp-card/samples';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { PapelPicado } from '@/shared/ui/layout/PapelPicado';
import styles from './Hero.module.css';

export function Hero(): ReactNode {
  return (
    <section>
      <PapelPicado />
      <div className={styles.hero}>
        <div className={styles.pitch}>
          <h1>
            La tarjeta de sellos que <em>nunca se pierde</em>
          </h1>
          <p className={styles.lead}>
            Tus clientes dicen su teléfono, tú das un toque y su tarjeta se llena en su celular. Sin
            cartoncitos, sin apps y sin contraseñas.
          </p>
          <Actions>
            <ButtonLink to="/register" size="large">
              Crea tu tarjeta gratis
            </ButtonLink>
            <ButtonLink to="/pricing" size="large" variant="secondary">
              Ver precios
            </ButtonLink>
          </Actions>
          <Note>Gratis hasta 100 clientes. No pedimos tarjeta bancaria.</Note>
        </div>
        <CardToTry />
      </div>
    </section>
  );
}

function CardToTry(): ReactNode {
  const design = SAMPLE_CARDS.cafe;
  const [stamps, setStamps] = useState(7);
  const isFull = rewardsIn(stamps, design.stampsPerReward) > 0;
  return (
    <div className={styles.demo}>
      <div className={styles.card} aria-live="polite">
        <StampCard design={design} stamps={stamps} />
      </div>
      <Button
        variant="secondary"
        icon={isFull ? Gift : Stamp}
        onClick={() => setStamps(isFull ? 0 : stamps + 1)}
      >
        {isFull ? 'Canjea la recompensa' : 'Pruébala: da un sello'}
      </Button>
    </div>
  );
}
