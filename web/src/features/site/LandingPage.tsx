import {
  ChartColumn,
  FileSpreadsheet,
  History,
  MessageSquareText,
  Palette,
  Smartphone,
  Users,
  WifiOff,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { PapelPicado } from '@/shared/ui/layout/PapelPicado';
import { Hero } from './Hero';
import { IndustryCarousel } from './IndustryCarousel';
import styles from './LandingPage.module.css';
import { Section } from './Section';

const STEPS = [
  {
    title: 'Diseña tu tarjeta',
    text: 'Ponle tu nombre, tu color y la recompensa que quieras dar.',
  },
  {
    title: 'Pide su teléfono',
    text: 'Los registras en el mostrador, o lo hacen solos desde tu enlace.',
  },
  {
    title: 'Sella y premia',
    text: 'Un toque por visita. Cuando la tarjeta se llena, el botón se pone verde.',
  },
];

const FEATURES = [
  {
    icon: Smartphone,
    title: 'Nada que instalar',
    text: 'Tus clientes abren un enlace, escriben su número y ven cuánto les falta.',
  },
  {
    icon: Zap,
    title: 'Rápida con fila',
    text: 'Escanea su QR o teclea su número. Si te equivocas, lo deshaces con un toque.',
  },
  {
    icon: Palette,
    title: 'Con tu marca',
    text: 'Tu logo y tus colores, con vista previa mientras la diseñas.',
  },
  {
    icon: History,
    title: 'Cuentas claras',
    text: 'Si alguien jura que llevaba nueve, el historial dice quién dio cada sello y cuándo.',
  },
  {
    icon: Users,
    title: 'Para todo tu equipo',
    text: 'Cada cajero entra con su cuenta, sin que le prestes tu contraseña.',
  },
  {
    icon: MessageSquareText,
    title: 'Pregúntales',
    text: 'Lanza una encuesta de dos opciones y regala un sello a quien conteste.',
  },
  {
    icon: WifiOff,
    title: 'Aunque se vaya el internet',
    text: 'La caja guarda los sellos y los envía sola cuando vuelve la señal.',
  },
  {
    icon: FileSpreadsheet,
    title: 'Trae tu libreta',
    text: 'Importa tu lista de Excel con los sellos que ya llevan, y llévatela cuando quieras.',
  },
  {
    icon: ChartColumn,
    title: 'Mira si funciona',
    text: 'Quién vuelve, a qué hora, y a quién le falta un sello para su premio.',
  },
];

export default function LandingPage(): ReactNode {
  return (
    <>
      <Hero />
      <Section title="Hoy mismo das tu primer sello">
        <ol className={styles.steps}>
          {STEPS.map(({ title, text }) => (
            <li key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ol>
      </Section>
      <Section title="Para los negocios a los que se vuelve">
        <IndustryCarousel />
      </Section>
      <Section title="Hecha para el mostrador" lead="Funciona en el celular que ya tienes.">
        <ul className={styles.features}>
          {FEATURES.map(({ icon: Icon, title, text }) => (
            <li key={title}>
              <Icon size={28} strokeWidth={1.75} />
              <h3>{title}</h3>
              <p>{text}</p>
            </li>
          ))}
        </ul>
      </Section>
      <section className={styles.closing}>
        <PapelPicado />
        <h2>Dales una razón para volver</h2>
        <ButtonLink to="/register" size="large" variant="accent">
          Empezar gratis
        </ButtonLink>
      </section>
    </>
  );
}
