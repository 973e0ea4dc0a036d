import { type ReactNode, useState } from 'react';
import type { SecondFactor, SecondFactorOffer } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { Button } from '@/shared/ui/controls/Button';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Badge, Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { type GuardedChange, ProofDialog } from './ProofDialog';
import { SetUpForm } from './SetUpForm';
import { useSecondFactorStore } from './secondFactorStore';

const FEW_CODES = 3;

export function SecondFactorPanel(): ReactNode {
  const { factor, loader } = useSecondFactorStore();
  const reload = useLoad(loader);
  // Not in the store, so that the secret goes when the page does.
  const [offer, setOffer] = useState<SecondFactorOffer>();
  return (
    <Panel
      title="Verificación en dos pasos"
      description="Para entrar se pide tu contraseña y un código de tu celular."
    >
      {offer ? (
        <SetUpForm offer={offer} onClose={() => setOffer(undefined)} />
      ) : (
        <Loaded remote={factor} errorMessage="No se pudo saber si está activada." onRetry={reload}>
          {(known) => <Choices factor={known} onStarted={setOffer} />}
        </Loaded>
      )}
    </Panel>
  );
}

interface ChoicesProps {
  factor: SecondFactor;
  onStarted: (offer: SecondFactorOffer) => void;
}

function Choices({ factor, onStarted }: ChoicesProps): ReactNode {
  const { isEnabled, isRequired } = factor;
  const { start, renewCodes, turnOff } = useSecondFactorStore();
  const [chosen, setChosen] = useState<GuardedChange>();
  const starting: Pick<GuardedChange, 'submitLabel' | 'submit'> = {
    submitLabel: 'Continuar',
    submit: (proof) => start(proof, onStarted),
  };
  const turningOn: GuardedChange = {
    title: 'Activar',
    explanation: 'Primero confirma que eres tú.',
    ...starting,
  };
  const moving: GuardedChange = {
    title: 'Cambiar de celular',
    explanation: 'El anterior sigue sirviendo hasta que confirmes el nuevo.',
    ...starting,
  };
  const renewing: GuardedChange = {
    title: 'Crear códigos nuevos',
    explanation: 'Los códigos de recuperación que tienes dejarán de servir.',
    submitLabel: 'Crear códigos',
    submit: renewCodes,
  };
  const turningOff: GuardedChange = {
    title: 'Desactivar',
    explanation: 'Bastará tu contraseña para entrar a tu cuenta.',
    submitLabel: 'Sí, desactivar',
    submit: turnOff,
  };
  const onceEnabled = isRequired ? [moving, renewing] : [moving, renewing, turningOff];

  return (
    <>
      <Status {...factor} />
      <Actions>
        {(isEnabled ? onceEnabled : [turningOn]).map((change) => (
          <Button
            key={change.title}
            variant={isEnabled ? 'secondary' : 'primary'}
            onClick={() => setChosen(change)}
          >
            {change.title}
          </Button>
        ))}
      </Actions>
      {chosen && (
        <ProofDialog change={chosen} needsCode={isEnabled} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}

function Status({ isEnabled, isRequired, recoveryCodesLeft: left }: SecondFactor): ReactNode {
  if (!isEnabled && isRequired)
    return <Notice tone="alert">Actívala para administrar la plataforma.</Notice>;
  if (!isEnabled) {
    return (
      <p>
        <Badge>Desactivada</Badge> Hoy basta tu contraseña para entrar.
      </p>
    );
  }
  return (
    <>
      <p>
        <Badge tone="success">Activada</Badge> Te {left === 1 ? 'queda' : 'quedan'}{' '}
        {countOf(left, 'código')} de recuperación.
      </p>
      {left <= FEW_CODES && (
        <Notice tone="alert">
          Crea códigos nuevos, por si pierdes tu celular. Si acabas de entrar con uno, ese mismo te
          sirve aquí por 15 minutos.
        </Notice>
      )}
      {isRequired && <Note>Aquí es obligatoria para los administradores.</Note>}
    </>
  );
}
