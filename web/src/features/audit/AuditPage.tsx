import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import type { Business } from '@/shared/api/types';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { useBusinessChanges } from '@/shared/live/useBusinessChanges';
import { currentBusiness } from '@/shared/session/sessionStore';
import { DownloadLink } from '@/shared/ui/controls/DownloadLink';
import { Tabs } from '@/shared/ui/controls/Tabs';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { useAuditStore } from './auditStore';
import { EventLog } from './EventLog';
import { Replay, type ReplayStart } from './Replay';
import { VerificationPanel } from './VerificationPanel';

const TABS = ['Registro', 'Reproducir', 'Verificar'] as const;

/** A member audits the business that they work in; a super admin, the one in the address. */
export default function AuditPage(): ReactNode {
  const chosenId = useParams().businessId;
  const { business, businessLoader } = useAuditStore();
  const reload = useLoad(businessLoader, chosenId ?? currentBusiness().businessId);
  // A member's layout follows their business already.
  useBusinessChanges(chosenId);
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
  const { id, name } = business;
  const [tab, setTab] = usePageState<(typeof TABS)[number]>('tab', 'Registro');
  const [replayStart, setReplayStart] = useState<ReplayStart>();

  function replayAt(start: ReplayStart): void {
    setReplayStart(start);
    setTab('Reproducir');
    window.scrollTo(0, 0);
  }

  return (
    <>
      <PageHeader
        title="Auditoría"
        description={`Todo lo que ha pasado en ${name}, en orden y con quién lo hizo.`}
        action={
          <DownloadLink businessId={id} path="/events.ndjson">
            Exportar
          </DownloadLink>
        }
      />
      <Tabs label="Herramientas de auditoría" tabs={TABS} selected={tab} onSelect={setTab}>
        {/* The log stays mounted, so that its filters and pages survive a look at the replay. */}
        <div hidden={tab !== 'Registro'}>
          <EventLog clock={business} onReplay={replayAt} />
        </div>
        {tab === 'Reproducir' && <Replay clock={business} start={replayStart} />}
        {tab === 'Verificar' && <VerificationPanel />}
      </Tabs>
    </>
  );
}
