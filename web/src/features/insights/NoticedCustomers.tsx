import { Megaphone, MessageCircle, Users } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { NoticedCustomer } from '@/shared/api/types';
import { formatDate } from '@/shared/format/dates';
import { countOf } from '@/shared/format/text';
import { whatsAppLink } from '@/shared/format/whatsApp';
import { usePageState } from '@/shared/hooks/useKept';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { usePublicLink } from '@/shared/site/siteStore';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Choice } from '@/shared/ui/controls/Choice';
import { LoadMore } from '@/shared/ui/controls/LoadMore';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Note, Stack } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { NO_BRANCH } from './branchNames';
import { type ListName, useInsightsStore } from './insightsStore';

const LISTS = [
  { value: 'closeToReward', label: 'Casi llegan', description: 'Les faltan 1 o 2 sellos.' },
  { value: 'rewardWaiting', label: 'Tienen premio', description: 'Ya pueden canjear.' },
  { value: 'notSeen', label: 'No han vuelto', description: 'Sin visitas en 30 días.' },
] as const;

const NUDGES: Record<ListName, string> = {
  closeToReward: 'Ya casi llenas tu tarjeta de',
  rewardWaiting: 'Tu recompensa te espera en',
  notSeen: 'Te extrañamos en',
};

export function NoticedCustomers({ branchId }: { branchId: string | undefined }): ReactNode {
  const { noticed, noticedPager } = useInsightsStore();
  const [list, setList] = usePageState<ListName>('list', 'closeToReward');
  const subject = useMemo(() => ({ list, branchId }), [list, branchId]);
  const reload = useLoad(noticedPager, subject);
  return (
    <Stack gap="wide">
      <Choice legend="Lista de hoy" options={LISTS} value={list} onChange={setList} />
      {branchId && <Note>Cada cliente aparece en la sucursal de su última visita.</Note>}
      <Loaded remote={noticed} errorMessage="No se pudo cargar la lista." onRetry={reload}>
        {(page) =>
          page.items.length === 0 ? (
            <EmptyState icon={Users} title="Hoy no hay nadie en esta lista." />
          ) : (
            <Panel
              title="Clientes"
              description="WhatsApp aparece solo con quienes aceptaron recibir promociones."
              action={
                <ButtonLink
                  to={`/app/mensajes?escribir=${list}${branchId && branchId !== NO_BRANCH ? `&sucursal=${branchId}` : ''}`}
                  variant="secondary"
                  icon={Megaphone}
                >
                  Escribirle a este grupo
                </ButtonLink>
              }
            >
              <Rows label="Clientes">
                {page.items.map((customer) => (
                  <CustomerRow key={customer.id} customer={customer} list={list} />
                ))}
              </Rows>
              <Note>
                Lo que mandes con estos botones no queda anotado. Desde Mensajes sí: lleva la cuenta
                de a quién le escribiste, y nadie recibe más de una promoción por semana.
              </Note>
              <LoadMore list={page} onLoadMore={noticedPager.loadMore} />
            </Panel>
          )
        }
      </Loaded>
    </Stack>
  );
}

function CustomerRow({ customer, list }: { customer: NoticedCustomer; list: ListName }): ReactNode {
  const { business } = useWorkspace();
  const { id, name, phone, stamps, lastVisit, acceptsPromotions } = customer;
  const message = `¡Hola, ${customer.givenName}! ${NUDGES[list]} ${business.name}. Mira tus sellos: ${usePublicLink(business.slug)}#c=${id}`;
  return (
    <li>
      <Entry title={name}>
        {countOf(stamps, 'sello')} ·{' '}
        {lastVisit ? `Última visita: ${formatDate(lastVisit)}` : 'Sin visitas'}
      </Entry>
      {acceptsPromotions && (
        <ButtonLink
          to={whatsAppLink(phone, message)}
          target="_blank"
          rel="noreferrer"
          variant="success"
          icon={MessageCircle}
        >
          WhatsApp
        </ButtonLink>
      )}
    </li>
  );
}
