import { BookOpen, LockKeyhole, MapPin, Plug, Plus, UserPen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSessionStore } from '@/shared/session/sessionStore';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Actions, Narrow } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { PasswordForm } from './PasswordForm';
import { PlanPanel } from './PlanPanel';
import { PrivacyForm } from './PrivacyForm';
import { TimeZoneForm } from './TimeZoneForm';

/** `footer` holds what is seldom needed, below everything else. */
export function SettingsPage({ footer }: { footer: ReactNode }): ReactNode {
  const { business, role } = useWorkspace();
  const email = useSessionStore(({ account }) => account.value?.user.email);

  return (
    <Narrow>
      <PageHeader
        title="Ajustes"
        action={
          <ButtonLink to="/docs/guia" variant="secondary" icon={BookOpen}>
            Guía de uso
          </ButtonLink>
        }
      />
      {role === 'owner' && (
        <>
          <Panel
            title="Tu negocio"
            description="Las fechas y horas se muestran con el reloj de tu local."
          >
            <TimeZoneForm business={business} />
            <Actions>
              <ButtonLink to="/app/sucursales" variant="quiet" icon={MapPin}>
                Sucursales y cajas
              </ButtonLink>
              <ButtonLink to="/app/integraciones" variant="quiet" icon={Plug}>
                Integraciones
              </ButtonLink>
            </Actions>
          </Panel>
          <Panel
            title="Aviso de privacidad"
            description="Por ley, tu negocio responde por los datos de sus clientes. El aviso es una plantilla, no asesoría legal."
          >
            <PrivacyForm business={business} />
          </Panel>
          <PlanPanel {...business} />
        </>
      )}
      <Panel title="Tu cuenta" description={email}>
        <PasswordForm />
        <Actions>
          <ButtonLink to="/app/cuenta" variant="quiet" icon={UserPen}>
            Cambiar mi nombre o email
          </ButtonLink>
          <ButtonLink to="/app/seguridad" variant="quiet" icon={LockKeyhole}>
            Seguridad y sesiones
          </ButtonLink>
          <ButtonLink to="/nuevo-negocio" variant="quiet" icon={Plus}>
            Abrir otro negocio
          </ButtonLink>
        </Actions>
      </Panel>
      {footer}
    </Narrow>
  );
}
