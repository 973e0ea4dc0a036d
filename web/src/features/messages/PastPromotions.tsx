import { Megaphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Promotion } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { countOf, formatCount } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { Rows } from '@/shared/ui/data/Rows';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Messages.module.css';
import { useMessagesStore } from './messagesStore';
import { promotionPath } from './promotionCalls';
import { isUnderWay, present, stateOf, tellGroup } from './sentences';
import { useProgressPolling } from './useProgressPolling';

export function PastPromotions(): ReactNode {
  const { promotions, pager } = useMessagesStore();
  const reload = useLoad(pager);
  useProgressPolling(reload, promotions.value?.items.some(isUnderWay));
  return (
    <Panel title="Tus promociones">
      <Loaded
        remote={promotions}
        errorMessage="No se pudieron cargar tus promociones."
        onRetry={reload}
      >
        {(page) =>
          page.items.length === 0 ? (
            <EmptyState
              icon={Megaphone}
              title="Aún no has enviado ninguna"
              description="Aquí verás a cuántos se envió cada una y cuántos volvieron."
            />
          ) : (
            <>
              <Rows label="Tus promociones">
                {page.items.map((promotion) => (
                  <PromotionRow key={promotion.id} promotion={promotion} />
                ))}
              </Rows>
              <LoadMore list={page} onLoadMore={pager.loadMore} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

function PromotionRow({ promotion }: { promotion: Promotion }): ReactNode {
  const { business } = useWorkspace();
  const { message, startedAt, counts } = promotion;
  const { tone, label } = stateOf(promotion);
  const tally = present(
    formatMoment(startedAt, business),
    countOf(counts.reachedByPush + counts.reachedByWhatsApp, 'enviado'),
    counts.toWrite > 0 && `${formatCount(counts.toWrite)} por escribir`,
  );
  return (
    <li className={styles.promotion}>
      <div>
        <Link to={promotionPath(promotion)}>{message}</Link>
        <Note>Para {tellGroup(promotion, business)}</Note>
        <Note>{tally.join(' · ')}</Note>
        <Badge tone={tone}>{label}</Badge>
      </div>
    </li>
  );
}
