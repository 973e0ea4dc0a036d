import { Check, Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '@/shared/api/types';
import { useOperatorMailto } from '@/shared/site/siteStore';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './PricingPage.module.css';
import { Section } from './Section';

interface Offer {
  plan: Plan;
  audience: string;
  pesosPerMonth: number;
  includes: string[];
}

/** What a line of an offer means, where its name does not say. */
const DETAILS: Record<string, string> = {
  'Personalización básica': 'Tu logo, tus colores, tu recompensa y un sello a elegir.',
  'Personalización completa':
    'Lo básico, más tu propia imagen como sello y tu tarjeta sin el nombre de Lealtad.',
};

const OFFERS: Offer[] = [
  {
    plan: 'Gratis',
    audience: 'Para empezar hoy.',
    pesosPerMonth: 0,
    includes: ['Hasta 100 clientes', 'Tarjeta digital', 'Personalización básica'],
  },
  {
    plan: 'Entrepreneur',
    audience: 'Para el negocio que ya tiene su clientela.',
    pesosPerMonth: 299,
    includes: ['Hasta 1,000 clientes', 'Personalización completa', 'Soporte por email'],
  },
  {
    plan: 'Pro',
    audience: 'Para crecer sin contar lugares.',
    pesosPerMonth: 999,
    includes: ['Clientes ilimitados', 'Personalización completa', 'Soporte prioritario'],
  },
];

const QUESTIONS = {
  '¿Qué pasa si llego al límite?':
    'Tus clientes siguen juntando sellos y canjeando. Solo se detienen los registros nuevos.',
  '¿Pierdo algo si bajo de plan?':
    'Ningún dato. Conservas a todos tus clientes, con sus sellos y su historial. En Gratis, tu sello propio queda guardado y el nombre de Lealtad vuelve a tu tarjeta.',
  '¿Mis clientes pagan algo?': 'Nada. Tampoco instalan una app ni crean una contraseña.',
};

export default function PricingPage(): ReactNode {
  return (
    <>
      <Section
        title="Precios que crecen contigo"
        lead="Empieza gratis. Los sellos y las recompensas nunca tienen límite."
        isPage
      >
        <ul className={styles.columns}>
          {OFFERS.map((offer) => (
            <OfferCard key={offer.plan} {...offer} />
          ))}
        </ul>
      </Section>
      <Section title="Preguntas frecuentes">
        <dl className={styles.columns}>
          {Object.entries(QUESTIONS).map(([question, answer]) => (
            <div key={question} className={styles.question}>
              <dt>{question}</dt>
              <dd>{answer}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </>
  );
}

function OfferCard({ plan, audience, pesosPerMonth, includes }: Offer): ReactNode {
  return (
    <li className={styles.offer} data-free={pesosPerMonth === 0}>
      <div>
        <h2>{plan}</h2>
        <Note>{audience}</Note>
      </div>
      <p className={styles.price}>
        <strong>${pesosPerMonth}</strong> MXN al mes
      </p>
      <ul className={styles.includes}>
        {includes.map((item) => (
          <li key={item}>
            <Check size={18} />
            <span>
              {item} {DETAILS[item] && <small>{DETAILS[item]}</small>}
            </span>
          </li>
        ))}
      </ul>
      {pesosPerMonth === 0 ? (
        <ButtonLink to="/register" size="large">
          Empezar gratis
        </ButtonLink>
      ) : (
        <Contact plan={plan} />
      )}
    </li>
  );
}

function Contact({ plan }: { plan: Plan }): ReactNode {
  const mailto = useOperatorMailto(`Quiero el plan ${plan} de Lealtad`);
  if (!mailto) return <Note>Para contratarlo, escribe a quien administra este sitio.</Note>;
  return (
    <ButtonLink to={mailto} reloadDocument size="large" variant="secondary" icon={Mail}>
      Contactar por email
    </ButtonLink>
  );
}
