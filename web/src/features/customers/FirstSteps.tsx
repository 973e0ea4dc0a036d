import { Palette, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useWorkspace } from '@/shared/session/workspace';
import { usePublicLink } from '@/shared/site/siteStore';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Panel } from '@/shared/ui/layout/Panel';
import { CopyLinkButton } from '@/shared/ui/sharing/CopyButton';
import styles from './FirstSteps.module.css';

/** What a business with no customers sees: the way to its first stamp. */
export function FirstSteps(): ReactNode {
  const { business, role } = useWorkspace();
  const link = usePublicLink(business.slug);
  return (
    <Panel title="Aún no tienes clientes" description="Tu primer sello está a un par de minutos.">
      <div className={styles.layout}>
        <ol className={styles.steps}>
          {role === 'owner' && (
            <li>
              <Entry title="Haz tuya la tarjeta">Elige el color y la recompensa.</Entry>
              <ButtonLink to="/app/tarjeta" variant="secondary" icon={Palette}>
                Diseñar mi tarjeta
              </ButtonLink>
            </li>
          )}
          <li>
            <Entry title="Registra a alguien">
              Con su nombre y teléfono ya puedes darle un sello.
              {role === 'owner' && (
                <>
                  {' '}
                  También puedes <Link to="/app/importar">importar tu lista</Link>.
                </>
              )}
            </Entry>
            <ButtonLink to="/app/nuevo-cliente" icon={UserPlus}>
              Agregar un cliente
            </ButtonLink>
          </li>
          <li>
            <Entry title="Comparte tu enlace">
              Ahí tus clientes se registran solos y ven sus sellos.
            </Entry>
            <CopyLinkButton link={link} />
          </li>
        </ol>
        <StampCard design={business.cardSettings} stamps={0} />
      </div>
    </Panel>
  );
}
