import { Gift, Stamp, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PhoneField } from '@/shared/forms/fields';
import { checkPhone } from '@/shared/forms/rules';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { StampCount } from '@/shared/stamp-card/StampCount';
import { SAMPLE_CARDS } from '@/shared/stamp-card/samples';
import { toast } from '@/shared/toasts/toastStore';
import { Button } from '@/shared/ui/controls/Button';
import { Switch } from '@/shared/ui/controls/Switch';
import { Entry } from '@/shared/ui/data/Entry';
import { Meter } from '@/shared/ui/data/Meter';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Columns, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './StyleGuidePage.module.css';

const COLORS = {
  brand: 'Rosa mexicano',
  marigold: 'Cempasúchil',
  ink: 'Tinta',
  paper: 'Papel',
  success: 'Recompensa',
  danger: 'Peligro',
};
const TEXT_SIZES = ['2xl', 'xl', 'lg', 'md', 'sm'];

export default function StyleGuidePage(): ReactNode {
  return (
    <Stack gap="wide">
      <PageHeader
        title="Guía de Estilo"
        description="Los mismos componentes con los que está hecha Lealtad."
      />
      <Panel title="La tarjeta" description="En progreso, y llena con sellos de sobra.">
        <Columns>
          <StampCard design={SAMPLE_CARDS.cafe} stamps={7} />
          <StampCard design={SAMPLE_CARDS.shop} stamps={12} />
        </Columns>
        <StampCount stamps={7} rewardsReady={0} goal={SAMPLE_CARDS.cafe.stampsPerReward} />
      </Panel>
      <Panel title="Colores">
        <ul className={styles.swatches}>
          {Object.entries(COLORS).map(([token, name]) => (
            <li key={token}>
              <span className={styles.swatch} style={{ background: `var(--color-${token})` }} />
              <Entry title={name}>--color-{token}</Entry>
            </li>
          ))}
        </ul>
      </Panel>
      <Panel
        title="Tipografía"
        description="Bricolage Grotesque. Hablamos de tú y sin tecnicismos."
      >
        {TEXT_SIZES.map((size) => (
          <p key={size} style={{ fontSize: `var(--text-${size})` }}>
            Te faltan 3 sellos
          </p>
        ))}
      </Panel>
      <ButtonSamples />
      <FieldSamples />
      <Panel title="Mensajes">
        <Notice tone="success">Algo salió bien.</Notice>
        <Notice tone="info">Algo que conviene saber.</Notice>
        <Notice tone="alert">Algo pide tu atención.</Notice>
        <Meter label="Plan Gratis" reading="64 de 100 clientes" percent={64} />
      </Panel>
    </Stack>
  );
}

function ButtonSamples(): ReactNode {
  const [isConfirming, setIsConfirming] = useState(false);
  return (
    <Panel title="Botones" description="Tócalos para ver los avisos y el diálogo.">
      <Actions>
        <Button icon={Stamp} onClick={() => toast.success('Así se confirma una acción.')}>
          Sello
        </Button>
        <Button variant="success" icon={Gift} onClick={() => toast.alert('Así se ve una alerta.')}>
          Redimir
        </Button>
        <Button variant="secondary" onClick={() => toast.error('Así se ve un error.')}>
          Secundario
        </Button>
        <Button variant="danger" icon={Trash2} onClick={() => setIsConfirming(true)}>
          Eliminar
        </Button>
      </Actions>
      {isConfirming && (
        <ConfirmDialog
          title="¿Confirmar?"
          confirmLabel="Sí, continuar"
          onConfirm={async () => toast.success('Era solo un ejemplo.')}
          onClose={() => setIsConfirming(false)}
        >
          <p>Lo que no se puede deshacer se pregunta antes.</p>
        </ConfirmDialog>
      )}
    </Panel>
  );
}

function FieldSamples(): ReactNode {
  const [phone, setPhone] = useState('55 1234');
  const [isOn, setIsOn] = useState(true);
  return (
    <Panel
      title="Campos"
      description="El error aparece junto al campo y se va al corregirlo."
      action={
        <Switch
          label="Ejemplo"
          stateLabel={isOn ? 'Activada' : 'Desactivada'}
          isOn={isOn}
          onChange={setIsOn}
        />
      }
    >
      <PhoneField
        value={phone}
        error={checkPhone(phone)}
        onChange={(event) => setPhone(event.target.value)}
      />
    </Panel>
  );
}
