import { type ReactNode, useEffect } from 'react';
import { Link, useNavigate } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { checkRequired } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useFragment } from '@/shared/hooks/useFragment';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { onRefresh } from '@/shared/live/refresh';
import type { Account } from '@/shared/session/account';
import { confirmSession } from '@/shared/session/sessionStore';
import { TextField } from '@/shared/ui/controls/Field';
import { Notice } from '@/shared/ui/feedback/Notice';
import { AuthCard } from './AuthCard';
import { pairTill } from './pairTill';
import { useAccount } from './useAccount';

/** A link only fills in the code: an owner may have scanned it with her own phone. */
export default function PairTillPage(): ReactNode {
  const account = useAccount();
  const navigate = useNavigate();
  const isOnScreen = useIsOnScreen();
  // A pairing that a reload interrupted is finished in the background.
  useEffect(() => onRefresh(confirmSession), []);
  const form = useForm({
    initial: { code: useFragment('codigo') },
    validate: ({ code }) => ({ code: checkRequired(code, 'Escribe el código de la caja.') }),
    submit: ({ code }) =>
      pairTill(code, () => isOnScreen() && navigate('/app/caja', { replace: true })),
  });

  return (
    <AuthCard
      title="Vincular una caja"
      description="Este dispositivo se quedará como caja del negocio, sin email ni contraseña."
    >
      <Form form={form} submitLabel="Vincular" busyLabel="Vinculando..." isProminent>
        <TextField
          label="Código de la caja"
          hint="El dueño lo crea en «Sucursales y cajas»."
          placeholder="XXXX-XXXX"
          autoComplete="off"
          autoCapitalize="characters"
          spellCheck={false}
          {...form.field('code')}
        />
        {account && <Consequence account={account} />}
      </Form>
    </AuthCard>
  );
}

function Consequence({ account: { till, user } }: { account: Account }): ReactNode {
  return (
    <Notice tone="alert">
      {till ? (
        <>
          <p>
            Este dispositivo ya es la caja «{till.name}». Con el código de otra, dejará de serlo.
          </p>
          <Link to="/app/caja">Ir a la caja</Link>
        </>
      ) : (
        <p>
          Al vincular se cerrará la sesión de {user.email} en este dispositivo. Si es tu celular,
          usa el código en la tableta.
        </p>
      )}
    </Notice>
  );
}
