import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SignIn } from '@/shared/api/types';
import { formatAge } from '@/shared/format/age';
import { formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { ActionButton } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { deviceName } from './deviceName';
import { useSignInsStore } from './signInsStore';

export function SignInsPanel(): ReactNode {
  const { signIns, loader, endOthers } = useSignInsStore();
  const reload = useLoad(loader);
  // Sign-ins begin and end outside any log.
  usePolling(reload);
  return (
    <Panel
      title="Tus sesiones"
      description="Si no reconoces alguna, ciérrala y cambia tu contraseña."
    >
      <Loaded remote={signIns} errorMessage="No se pudieron cargar tus sesiones." onRetry={reload}>
        {({ items }) => (
          <>
            <Rows label="Sesiones">
              {items.map((signIn) => (
                <SignInRow key={signIn.id} signIn={signIn} />
              ))}
            </Rows>
            {items.length > 1 && (
              <Actions>
                <ActionButton variant="secondary" action={endOthers}>
                  Cerrar todas las demás
                </ActionButton>
              </Actions>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function SignInRow({ signIn }: { signIn: SignIn }): ReactNode {
  const end = useSignInsStore((state) => state.end);
  const { userAgent, signedInAt, lastUsedAt, isCurrent } = signIn;
  const device = deviceName(userAgent);
  return (
    <li>
      <Entry title={device}>
        {isCurrent ? <Badge tone="success">Estás aquí</Badge> : `Se usó ${formatAge(lastUsedAt)}`}{' '}
        <br />
        {signedInAt && `Desde el ${formatMoment(signedInAt)}`}
      </Entry>
      {!isCurrent && (
        <ActionButton
          variant="quiet"
          icon={LogOut}
          aria-label={`Cerrar la de ${device}`}
          action={() => end(signIn)}
        >
          Cerrar
        </ActionButton>
      )}
    </li>
  );
}
