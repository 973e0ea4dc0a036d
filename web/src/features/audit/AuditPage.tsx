import { type ReactNode, useEffect, useState } from 'react';
import { useParams } from 'react-router';
import type { Business } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { currentBusiness } from '@/shared/session/sessionStore';
import { DownloadLink } from '@/shared/ui/DownloadLink';
import { Stack } from '@/shared/ui/Layout';
import { Loaded } from '@/shared/ui/Loaded';
import { BackLink, PageHeader } from '@/shared/ui/PageHeader';
import { Tabs } from '@/shared/ui/Tabs';
import { useAuditStore } from './auditStore';
import { EventLog } from './EventLog';
import { Replay } from './Replay';
import { VerificationPanel } from './VerificationPanel';

const TABS = ['Registro', 'Reproducir', 'Verificar'] as const;

/** A member audits the business that they work in; a super admin, the one in the address. */
export default function AuditPage(): ReactNode {
  const chosenId = useParams().businessId;
  const { business, open, close } = useAuditStore();
  const reload = useLoad(open, chosenId ?? currentBusiness().businessId);
  useEffect(() => close, [close]);
  return (
    <Stack gap="wide">
      {chosenId && <BackLink to="/admin/dashboard">Volver a Negocios</BackLink>}
      <Loaded
        remote={business}
        errorMessage="No se pudo abrir la auditoría."
        onRetry={reload}
        isPage
      >
        {(audited) => <AuditConsole business={audited} />}
      </Loaded>
    </Stack>
  );
}

function AuditConsole({ business }: { business: Business }): ReactNode {
  const { id, name, timeZone } = business;
  const [tab, setTab] = useState<(typeof TABS)[number]>('Registro');
  const [replayFrom, setReplayFrom] = useState<number>();

  function replayAt(position: number): void {
    setReplayFrom(position);
    setTab('Reproducir');
    window.scrollTo(0, 0);
  }

  return (
    <>
      <PageHeader
        title="Auditoría"
        description={`Todo lo que ha pasado en ${name}, en orden y con quién lo hizo.`}
        action={<DownloadLink path={`/businesses/${id}/events.ndjson`}>Exportar</DownloadLink>}
      />
      <Tabs label="Herramientas de auditoría" tabs={TABS} selected={tab} onSelect={setTab}>
        {/* The log stays mounted, so that its filters and pages survive a look at the replay. */}
        <div hidden={tab !== 'Registro'}>
          <EventLog timeZone={timeZone} onReplay={replayAt} />
        </div>
        {tab === 'Reproducir' && <Replay timeZone={timeZone} initialPosition={replayFrom} />}
        {tab === 'Verificar' && <VerificationPanel />}
      </Tabs>
    </>
  );
}
