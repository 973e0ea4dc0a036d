import { SearchX } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useParams } from 'react-router';
import type { PromotionReport } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { isMissing } from '@/shared/store/remote';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Columns, Stack } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import styles from './Messages.module.css';
import { Progress } from './Progress';
import { MESSAGES_PATH } from './promotionCalls';
import { usePromotionStore } from './promotionStore';
import { Results } from './Results';
import { isUnderWay, tellGroup } from './sentences';
import { useProgressPolling } from './useProgressPolling';
import { WhatsAppList } from './WhatsAppList';

export default function PromotionPage(): ReactNode {
  const { promotionId = '' } = useParams();
  const { promotion, loader } = usePromotionStore();
  const reload = useLoad(loader, promotionId);
  useProgressPolling(reload, promotion.value && isUnderWay(promotion.value));
  return (
    <Stack gap="wide">
      <BackLink to={MESSAGES_PATH}>Volver a Mensajes</BackLink>
      {isMissing(promotion) ? (
        <EmptyState icon={SearchX} title="No encontramos esa promoción." isPage />
      ) : (
        <Loaded
          remote={promotion}
          errorMessage="No se pudo cargar la promoción."
          onRetry={reload}
          isPage
        >
          {(loaded) => <Report promotion={loaded} />}
        </Loaded>
      )}
    </Stack>
  );
}

function Report({ promotion }: { promotion: PromotionReport }): ReactNode {
  const { business } = useWorkspace();
  const list = useRef<HTMLDivElement>(null);

  function goToList(): void {
    list.current?.focus({ preventScroll: true });
    list.current?.scrollIntoView();
  }

  return (
    <>
      <PageHeader
        title={promotion.audience === 'absent' ? 'Para que vuelvan' : 'Promoción'}
        description={`Para ${tellGroup(promotion, business)}. Se creó el ${formatMoment(promotion.startedAt, business)}`}
      />
      <Columns>
        <Stack gap="wide">
          <Progress promotion={promotion} onWrite={goToList} />
          <Results promotion={promotion} />
        </Stack>
        <div ref={list} className={styles.list} tabIndex={-1}>
          <WhatsAppList promotion={promotion} />
        </div>
      </Columns>
    </>
  );
}
