import type { ReactNode } from 'react';
import { useSessionStore } from '@/shared/session/sessionStore';
import { useWorkspace } from '@/shared/session/workspace';
import { Narrow } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { EmailForm } from './EmailForm';
import { NameForm } from './NameForm';

export default function AccountPage(): ReactNode {
  const { business } = useWorkspace();
  const email = useSessionStore(({ account }) => account.value?.user.email ?? '');
  return (
    <Narrow>
      <BackLink to="/app/ajustes">Volver a Ajustes</BackLink>
      <PageHeader title="Tu cuenta" />
      <Panel title="Tu nombre" description={`Así apareces en el historial de ${business.name}.`}>
        <NameForm />
      </Panel>
      <Panel title="Tu email" description={`Hoy entras con ${email}.`}>
        <EmailForm key={email} />
      </Panel>
    </Narrow>
  );
}
