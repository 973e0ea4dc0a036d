import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { countOf, formatCount } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './Messages.module.css';
import { useMessagesStore } from './messagesStore';

const EVERYONE = JSON.stringify({ audience: 'all' });

/** How many take promotions. The page works without it, so it has no error of its own. */
export function ConsentSummary(): ReactNode {
  const { reach, reachLoader } = useMessagesStore();
  useLoad(reachLoader, EVERYONE);
  if (reach.value?.withConsent === 0)
    return <ConsentAdvice title="Nadie ha aceptado promociones todavía." />;
  return (
    <Note>
      Las promociones van solo a quien las aceptó
      {reach.value &&
        `: ${formatCount(reach.value.withConsent)} de ${countOf(reach.value.customers, 'cliente')}`}
      . Salen de 9:00 a 20:00, y nadie recibe más de una por semana.
    </Note>
  );
}

export function ConsentAdvice({ title }: { title: string }): ReactNode {
  return (
    <Notice tone="alert">
      <p>
        <strong>{title}</strong> Así consigues su permiso:
      </p>
      <ul className={styles.bullets}>
        <li>
          Pregúntales en la <Link to="/app/caja">Caja</Link> y anótalo en «Promociones».
        </li>
        <li>Toca ahí «Pasar a su celular»: desde su tarjeta pueden aceptarlas y activar avisos.</li>
        <li>
          Si ya lo tienes anotado en una hoja, <Link to="/app/importar">impórtala</Link> y elige esa
          columna.
        </li>
      </ul>
    </Notice>
  );
}
