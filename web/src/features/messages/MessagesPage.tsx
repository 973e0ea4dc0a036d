import { PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Columns, Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { ONE_OFF_AUDIENCES } from './AudienceFields';
import { AutomaticNotices } from './AutomaticNotices';
import { Composer } from './Composer';
import { ConsentSummary } from './ConsentSummary';
import { BLANK_DRAFT } from './draft';
import { PastPromotions } from './PastPromotions';
import { WinBackComposer, WinBackPanel } from './WinBack';

/** `?escribir=` names the group being written to, so Back leaves the form and a list can link to it. */
export default function MessagesPage(): ReactNode {
  const { branches, closure } = useWorkspace().business;
  const [query] = useSearchParams();
  const asked = query.get('escribir');
  if (asked === 'absent') return <WinBackComposer />;
  const audience = ONE_OFF_AUDIENCES.find(({ value }) => value === asked)?.value;
  if (audience) {
    const branchId = branches.find(({ id }) => id === query.get('sucursal'))?.id ?? '';
    return <Composer key={`${query}`} initial={{ ...BLANK_DRAFT, audience, branchId }} />;
  }

  return (
    <Stack gap="wide">
      <PageHeader
        title="Mensajes"
        action={
          !closure && (
            <ButtonLink to="?escribir=all" icon={PenLine}>
              Nueva promoción
            </ButtonLink>
          )
        }
      />
      <ConsentSummary />
      <Columns>
        <PastPromotions />
        <Stack gap="wide">
          <WinBackPanel />
          <AutomaticNotices />
        </Stack>
      </Columns>
    </Stack>
  );
}
