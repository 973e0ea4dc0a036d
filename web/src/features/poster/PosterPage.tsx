import { Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { openBranches } from '@/shared/branches/openBranches';
import { useWorkspace } from '@/shared/session/workspace';
import { usePublicLink } from '@/shared/site/siteStore';
import { DefaultRewardNotice } from '@/shared/stamp-card/DefaultRewardNotice';
import { Button } from '@/shared/ui/controls/Button';
import { Choice } from '@/shared/ui/controls/Choice';
import { SelectField } from '@/shared/ui/controls/Field';
import { Notice } from '@/shared/ui/feedback/Notice';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { isLocalAddress } from './isLocalAddress';
import styles from './Poster.module.css';
import { type Format, Sheet } from './Sheet';

const FORMATS = [
  { value: 'letter', label: 'Tamaño carta', description: 'Para la pared o la puerta.' },
  { value: 'tent', label: 'Para mesa', description: 'Una hoja carta que se dobla a la mitad.' },
] as const;

export default function PosterPage(): ReactNode {
  const { business } = useWorkspace();
  const { slug, cardSettings, program } = business;
  const branches = openBranches(business);
  const askedId = useSearchParams()[0].get('sucursal');
  const [branchId, setBranchId] = useState(askedId);
  const branch = branches.find(({ id }) => id === branchId);
  const link = usePublicLink(slug);
  const [format, setFormat] = useState<Format>('letter');
  return (
    <div className={styles.page}>
      <div className={styles.controls} data-screen-only>
        {askedId ? (
          <BackLink to="/app/sucursales">Volver a Sucursales</BackLink>
        ) : (
          <BackLink to="/app/tarjeta">Volver a Mi Tarjeta</BackLink>
        )}
        <PageHeader
          title="Tu cartel"
          description="Tus clientes lo escanean y se registran solos."
        />
        <DefaultRewardNotice reward={cardSettings.reward}>
          Antes de imprimir, <Link to="/app/tarjeta">escribe qué se llevan tus clientes</Link>.
        </DefaultRewardNotice>
        {isLocalAddress(link) && (
          <Notice tone="alert">
            <strong>Esta dirección es local.</strong>
            <p>
              El código no abrirá con datos móviles ni fuera de tu red. Antes de imprimir, pide a
              quien instaló Lealtad una dirección pública.
            </p>
          </Notice>
        )}
        {branches.length > 0 && (
          <SelectField
            label="Sucursal"
            hint="El código es el mismo en todas."
            value={branch?.id ?? ''}
            onChange={({ target }) => setBranchId(target.value)}
          >
            <option value="">Sin nombre de sucursal</option>
            {branches.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
        <Choice legend="Formato" options={FORMATS} value={format} onChange={setFormat} />
        <Button size="large" icon={Printer} onClick={() => window.print()}>
          Imprimir
        </Button>
      </div>
      <Sheet
        format={format}
        design={cardSettings}
        milestones={program.milestones}
        link={link}
        branch={branch}
      />
    </div>
  );
}
