import { Bell } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { Failure } from '@/shared/api/failure';
import { IS_IOS, IS_IOS_APP } from '@/shared/device/platform';
import { firstName } from '@/shared/format/text';
import { useOnReturn } from '@/shared/hooks/useOnReturn';
import type { CardAccess } from '@/shared/kept-card/cardAddress';
import { useKeptFact } from '@/shared/kept-card/changes';
import type { ShownCard } from '@/shared/kept-card/keeping';
import { keptCard, useKeptCard } from '@/shared/kept-card/keptCard';
import { endNotices, isEnding } from '@/shared/kept-card/subscriptionEndings';
import { useSiteStore } from '@/shared/site/siteStore';
import { Button } from '@/shared/ui/controls/Button';
import { FailureNotice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { browserPermission } from './browserSubscription';
import { mendNotices, turnOnNotices } from './noticeSubscriptions';
import { Topic } from './Topic';

const OCCASIONS = 'cuando tengas una recompensa o un regalo';

interface NoticesProps {
  shown: ShownCard;
  access: CardAccess;
  /** The card's subscriptions, once the server has just said them. */
  listedIds: string[] | undefined;
}

export function Notices({ shown, access, listedIds }: NoticesProps): ReactNode {
  const { slug, customerId } = access;
  const pushKey = useSiteStore(({ site }) => site?.pushKey);
  const kept = useKeptCard(slug);
  const isRegistered = useKeptFact(() => Boolean(keptCard(slug)?.subscription?.id));
  const isTurningOff = useKeptFact(() => isEnding(customerId));
  const [permission, setPermission] = useState(browserPermission);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();

  // She changes it in the browser's settings, and comes back.
  useOnReturn(useCallback(() => setPermission(browserPermission()), []));
  useEffect(() => {
    if (listedIds && pushKey) mendNotices(customerId, listedIds, pushKey);
  }, [customerId, listedIds, pushKey]);

  async function turnOn(): Promise<void> {
    setIsBusy(true);
    setFailure(undefined);
    setFailure(await turnOnNotices(shown, access));
    setPermission(browserPermission());
    setIsBusy(false);
  }

  const keptForOther = kept && kept.customerId !== customerId ? kept.name : undefined;
  const obstacle = obstacleOf(permission, keptForOther);
  const isOn = isRegistered && permission === 'granted';
  const isLeaving = isTurningOff && !isOn;
  const offer = isBusy ? 'Activando...' : 'Activar avisos';
  let status = `Te avisamos en este celular ${OCCASIONS}.`;
  if (!kept) status += ' Al activarlos, tu tarjeta se queda guardada aquí.';
  if (isOn) status = `Avisos activados. Te llegará uno ${OCCASIONS}.`;
  if (isLeaving) status = 'Apagando los avisos. Hace falta conexión para terminar.';

  return (
    <Topic icon={Bell} title="Avisos">
      <div aria-live="polite">
        <Note>{obstacle ?? status}</Note>
      </div>
      {failure && <FailureNotice failure={failure} />}
      {!obstacle && (
        <Button
          variant={isOn ? 'secondary' : 'primary'}
          isBusy={isBusy || isLeaving}
          onClick={isOn ? () => endNotices(slug) : turnOn}
        >
          {isOn ? 'Apagar avisos' : offer}
        </Button>
      )}
    </Topic>
  );
}

/** Why this phone cannot have her notices, if it cannot. */
function obstacleOf(
  permission: NotificationPermission | undefined,
  keptForOther: string | undefined,
): string | undefined {
  if (IS_IOS && !IS_IOS_APP)
    return 'Para recibir avisos, agrega la tarjeta a tu pantalla de inicio y ábrela desde ahí.';
  if (!permission) return 'Este navegador no puede recibir avisos de esta página.';
  if (permission === 'denied')
    return `Los avisos están bloqueados. Permite las notificaciones ${IS_IOS ? 'de esta tarjeta en la Configuración de tu celular' : 'de este sitio en los ajustes de tu navegador'}.`;
  if (keptForOther)
    return `Este celular guarda la tarjeta de ${firstName(keptForOther)}. Para recibir tus avisos, guarda la tuya en su lugar.`;
  return undefined;
}
