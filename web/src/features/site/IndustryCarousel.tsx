import { ChevronLeft, ChevronRight, Pause, Play } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { SAMPLE_CARDS } from '@/shared/stamp-card/samples';
import { Button } from '@/shared/ui/controls/Button';
import styles from './IndustryCarousel.module.css';

const ADVANCE_EVERY_MS = 7_000;

const SLIDES = [
  {
    industry: 'Cafeterías',
    pitch: 'Que el café de cada mañana sea siempre contigo, y no en la otra esquina.',
    design: SAMPLE_CARDS.cafe,
    stamps: 8,
  },
  {
    industry: 'Restaurantes',
    pitch: 'Convierte la comida del martes en costumbre, con un premio que se antoje.',
    design: SAMPLE_CARDS.restaurant,
    stamps: 6,
  },
  {
    industry: 'Estéticas',
    pitch: 'Consiente a quien vuelve cada mes y dale un motivo para su próxima cita.',
    design: SAMPLE_CARDS.salon,
    stamps: 4,
  },
  {
    industry: 'Barberías',
    pitch: 'Entre corte y corte un cartoncito se pierde. Su número de teléfono, no.',
    design: SAMPLE_CARDS.barber,
    stamps: 9,
  },
  {
    industry: 'Tiendas',
    pitch: 'Premia a los vecinos que te eligen, compra tras compra, sin hacer cuentas.',
    design: SAMPLE_CARDS.shop,
    stamps: 5,
  },
] as const;

export function IndustryCarousel(): ReactNode {
  const [index, setIndex] = useState(0);
  const [isPaused, setIsPaused] = useState(
    () => matchMedia('(prefers-reduced-motion: reduce)').matches,
  );
  const { industry, pitch, design, stamps } = SLIDES[index] ?? SLIDES[0];

  useEffect(() => {
    if (isPaused) return undefined;
    const timer = setTimeout(() => setIndex(wrap(index + 1)), ADVANCE_EVERY_MS);
    return () => clearTimeout(timer);
  }, [index, isPaused]);

  return (
    <section className={styles.carousel} aria-roledescription="carrusel" aria-label="Giros">
      <div aria-live={isPaused ? 'polite' : 'off'}>
        <div key={industry} className={styles.slide}>
          <div className={styles.text}>
            <h3>{industry}</h3>
            <p>{pitch}</p>
          </div>
          <StampCard design={design} stamps={stamps} />
        </div>
      </div>
      <div className={styles.controls} data-repeatable>
        <Button
          variant="secondary"
          icon={ChevronLeft}
          aria-label="Anterior"
          onClick={() => setIndex(wrap(index - 1))}
        />
        <div className={styles.dots}>
          {SLIDES.map((slide, position) => (
            <button
              key={slide.industry}
              type="button"
              aria-label={slide.industry}
              aria-current={position === index}
              onClick={() => setIndex(position)}
            />
          ))}
        </div>
        <Button
          variant="secondary"
          icon={ChevronRight}
          aria-label="Siguiente"
          onClick={() => setIndex(wrap(index + 1))}
        />
        <Button
          variant="quiet"
          icon={isPaused ? Play : Pause}
          aria-label={isPaused ? 'Reanudar' : 'Pausar'}
          onClick={() => setIsPaused(!isPaused)}
        />
      </div>
    </section>
  );
}

function wrap(index: number): number {
  return (index + SLIDES.length) % SLIDES.length;
}
