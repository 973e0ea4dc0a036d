import { MessageCircle } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import type { Promotion } from '@/shared/api/types';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { usePolling } from '@/shared/hooks/usePolling';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { Tabs } from '@/shared/ui/controls/Tabs';
import { Rows } from '@/shared/ui/data/Rows';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { ContactItem } from './ContactItem';
import { useContactsStore } from './contactsStore';

const TABS = ['Por escribir', 'Marcados'] as const;

/** Those who accepted promotions and get no notifications. */
export function WhatsAppList({ promotion }: { promotion: Promotion }): ReactNode {
  const { id: promotionId, state, counts, gift } = promotion;
  const { page, rows, pager } = useContactsStore();
  const [tab, setTab] = usePageState<(typeof TABS)[number]>('contacts', 'Por escribir');
  const contacted = tab === 'Marcados';
  const list = useMemo(() => ({ promotionId, contacted }), [promotionId, contacted]);
  const reload = useLoad(pager, list);
  // The hours open and close with no event, and people join the list with none.
  usePolling(reload);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new count means a new list
  useEffect(() => void reload(), [reload, counts.toWrite]);
  const nobodyWaits =
    state === 'preparing' ? 'Preparando la lista...' : 'No hay nadie por escribir';

  return (
    <Panel
      title="Por WhatsApp"
      description={`Aceptaron promociones, pero no reciben avisos. Al tocar «Escribir» se marcan${gift ? ', reciben su regalo' : ''} y se abre WhatsApp con el texto; tú lo envías.`}
    >
      <Tabs label="Lista de WhatsApp" tabs={TABS} selected={tab} onSelect={setTab}>
        <Loaded remote={page} errorMessage="No se pudo cargar la lista." onRetry={reload}>
          {(loaded) =>
            rows.length === 0 ? (
              <EmptyState
                icon={MessageCircle}
                title={contacted ? 'No has marcado a nadie' : nobodyWaits}
              />
            ) : (
              <Stack>
                <Rows label={tab}>
                  {rows.map((row) => (
                    <ContactItem key={row.contact.customerId} row={row} list={list} />
                  ))}
                </Rows>
                <LoadMore list={loaded} onLoadMore={pager.loadMore} />
              </Stack>
            )
          }
        </Loaded>
      </Tabs>
    </Panel>
  );
}
