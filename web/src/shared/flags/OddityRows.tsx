import type { ReactNode } from 'react';
import { ButtonLink } from '../ui/controls/Button';
import { Entry } from '../ui/data/Entry';
import { Rows } from '../ui/data/Rows';
import type { Oddity } from './oddities';

export function OddityRows({ oddities }: { oddities: Oddity[] }): ReactNode {
  return (
    <Rows label="Fuera de lo común">
      {oddities.map(({ key, customerId, title, detail }) => (
        <li key={key}>
          <Entry title={title}>{detail}</Entry>
          <ButtonLink to={`/app/historial/${customerId}`} variant="secondary">
            Historial
          </ButtonLink>
        </li>
      ))}
    </Rows>
  );
}
