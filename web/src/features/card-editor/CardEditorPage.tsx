import { ExternalLink, Printer } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Business, CardSettings } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { Form } from '@/shared/forms/Form';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { useDebounced } from '@/shared/hooks/useDebounced';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { usePublicLink } from '@/shared/site/siteStore';
import { DefaultRewardNotice } from '@/shared/stamp-card/DefaultRewardNotice';
import { isReadable, type Milestone } from '@/shared/stamp-card/design';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Choice } from '@/shared/ui/controls/Choice';
import { TextField } from '@/shared/ui/controls/Field';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Stack, WithAside } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { ShareLink } from '@/shared/ui/sharing/ShareLink';
import { ColorField } from './ColorField';
import { useCardEditorStore } from './cardEditorStore';
import { type CardFields, checkCard, fieldsOf, isColor, isLogoUrl } from './cardRules';
import { GoalField } from './GoalField';
import { PaidBranding } from './PaidBranding';
import { PictureUpload } from './PictureUpload';
import { STAMP_NAMES, StampPicker } from './StampPicker';
import { Swatches } from './Swatches';

const TEXT_SCHEMES = [
  { value: 'dark', label: 'Oscuro' },
  { value: 'light', label: 'Claro' },
] as const;

const LABELS = {
  name: 'Nombre del negocio',
  reward: 'Recompensa',
  stampsPerReward: 'Sellos para ganarla',
  color: 'Color de la tarjeta',
  textColorScheme: 'Color del texto',
  logoUrl: 'Logo',
  stampIcon: 'Dibujo del sello',
  hidesLealtad: 'Quitar el nombre de Lealtad',
};

const WORDINGS = {
  ...Object.fromEntries(TEXT_SCHEMES.map(({ value, label }) => [value, label])),
  ...STAMP_NAMES,
  true: 'Sí',
  false: 'No',
};

export default function CardEditorPage(): ReactNode {
  const { saved, loader } = useCardEditorStore();
  const reload = useLoad(loader, useWorkspace().business.id);
  return (
    <Stack gap="wide">
      <PageHeader title="Mi Tarjeta" description="Así la verán tus clientes en su celular." />
      <Loaded
        remote={saved}
        errorMessage="Error al cargar los datos de la tarjeta."
        onRetry={reload}
      >
        {(business) => (
          <>
            <DefaultRewardNotice reward={business.cardSettings.reward}>
              Así lo leen tus clientes. Escribe abajo qué se llevan al llenarla.
            </DefaultRewardNotice>
            <CardEditor business={business} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

function CardEditor({ business }: { business: Versioned<Business> }): ReactNode {
  const { cardSettings: saved, etag, plan, program } = business;
  const { check, save } = useCardEditorStore();
  const form = useEditForm<CardFields>({
    draft: 'card',
    saved: fieldsOf(saved),
    etag,
    labels: LABELS,
    wordings: WORDINGS,
    validate: checkCard,
    check,
    save,
  });
  const { values } = form;
  // Waiting for a pause keeps the preview from fetching every half-typed address.
  const logoUrl = useDebounced(values.logoUrl.trim());
  const design = {
    ...saved,
    ...values,
    color: isColor(values.color) ? values.color : saved.color,
    logoUrl: isLogoUrl(logoUrl) ? logoUrl : '',
  };

  return (
    <WithAside
      aside={<Preview design={design} milestones={program.milestones} onChange={form.change} />}
    >
      <Panel title="Diseño">
        <Form form={form} submitLabel="Guardar Cambios">
          <TextField
            label="Nombre del Negocio"
            maxLength={MAX_LENGTH.name}
            {...form.field('name')}
          />
          <TextField
            label="Recompensa"
            hint="Lo que se llevan al llenar la tarjeta."
            maxLength={MAX_LENGTH.name}
            {...form.field('reward')}
          />
          <GoalField
            goal={values.stampsPerReward}
            program={program}
            onChange={(stampsPerReward) => form.change({ stampsPerReward })}
          />
          <ColorField field={form.field('color')} shownColor={design.color} />
          <Choice
            legend="Color del Texto"
            options={TEXT_SCHEMES}
            value={values.textColorScheme}
            onChange={(textColorScheme) => form.change({ textColorScheme })}
          />
          {!isReadable(design) && (
            <Notice tone="alert">
              El texto se lee mal sobre este color. Cambia el color del texto o el de la tarjeta.
            </Notice>
          )}
          <PictureUpload kind="logo" legend="Tu logo" url={saved.uploadedLogoUrl} />
          <TextField
            label="URL del Logo (Opcional)"
            type="url"
            placeholder="https://"
            hint={
              saved.uploadedLogoUrl
                ? 'Solo se usa si quitas el logo que subiste.'
                : 'Por si ya está en internet. Una imagen cuadrada se ve mejor.'
            }
            maxLength={MAX_LENGTH.url}
            {...form.field('logoUrl')}
          />
          <StampPicker design={design} onPick={(stampIcon) => form.change({ stampIcon })} />
          <PaidBranding plan={plan} design={design} onChange={form.change} />
        </Form>
      </Panel>
      <PublicLink />
    </WithAside>
  );
}

interface PreviewProps {
  design: CardSettings;
  milestones: Milestone[];
  onChange: (changes: Partial<CardFields>) => void;
}

function Preview({ design, milestones, onChange }: PreviewProps): ReactNode {
  const [chosen, setChosen] = useState(3);
  const stamps = Math.min(chosen, design.stampsPerReward);
  return (
    <>
      <StampCard design={design} stamps={stamps} milestones={milestones} />
      <Swatches color={design.color} onPick={onChange} />
      <TextField
        label={`Sellos de muestra: ${stamps}`}
        hint="Solo cambia esta vista previa."
        type="range"
        min={0}
        max={design.stampsPerReward}
        value={stamps}
        onChange={(event) => setChosen(event.target.valueAsNumber)}
      />
    </>
  );
}

function PublicLink(): ReactNode {
  const { slug } = useWorkspace().business;
  return (
    <Panel title="Compártela" description="Aquí tus clientes se registran y consultan sus sellos.">
      <ShareLink label="Enlace público" link={usePublicLink(slug)}>
        <ButtonLink to={`/view/${slug}`} target="_blank" variant="secondary" icon={ExternalLink}>
          Abrir
        </ButtonLink>
        <ButtonLink to="/app/cartel" variant="secondary" icon={Printer}>
          Imprimir cartel
        </ButtonLink>
      </ShareLink>
    </Panel>
  );
}
