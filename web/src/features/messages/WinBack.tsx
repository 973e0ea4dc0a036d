import type { ReactNode } from 'react';
import type { Promotion } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { Composer } from './Composer';
import { draftOf, USUAL_WIN_BACK } from './draft';
import styles from './Messages.module.css';
import { useMessagesStore } from './messagesStore';
import { promotionPath } from './promotionCalls';
import { StopButton } from './StopButton';
import { tellWinBack } from './sentences';

const LOAD_ERROR = 'No se pudo cargar el mensaje para que vuelvan.';
const EDITOR = '?escribir=absent';

export function WinBackPanel(): ReactNode {
  const { winBack, winBackLoader } = useMessagesStore();
  const reload = useLoad(winBackLoader);
  const isOn = winBack.value && !winBack.value.endedAt;
  const state = isOn ? <Badge tone="success">Activo</Badge> : <Badge>Apagado</Badge>;
  return (
    <Panel title="Para que vuelvan" action={winBack.status === 'ready' && state}>
      <Loaded remote={winBack} errorMessage={LOAD_ERROR} onRetry={reload}>
        {(latest) => (latest && isOn ? <Running winBack={latest} /> : <TurnedOff />)}
      </Loaded>
    </Panel>
  );
}

function Running({ winBack }: { winBack: Promotion }): ReactNode {
  const { business } = useWorkspace();
  const { toWrite } = winBack.counts;
  return (
    <>
      <p className={styles.sentence}>{tellWinBack(winBack, business)}</p>
      <Note>Se revisa cada día, y cada quien lo recibe una sola vez por ausencia.</Note>
      <Actions>
        <ButtonLink to={promotionPath(winBack)} variant={toWrite > 0 ? 'primary' : 'secondary'}>
          {toWrite > 0 ? `Escribir a ${countOf(toWrite, 'cliente')}` : 'Ver cómo va'}
        </ButtonLink>
        <ButtonLink to={EDITOR} variant="secondary">
          Cambiar
        </ButtonLink>
        <StopButton key={winBack.id} promotion={winBack} />
      </Actions>
    </>
  );
}

function TurnedOff(): ReactNode {
  return (
    <>
      <Note>
        Por ejemplo: a quien cumpla 30 días sin venir, dile «Te extrañamos» y regálale un café. Lo
        escribes una vez y se revisa cada día.
      </Note>
      <Actions>
        <ButtonLink to={EDITOR} variant="secondary">
          Preparar el mensaje
        </ButtonLink>
      </Actions>
    </>
  );
}

/** Starts from the latest win-back, even one that was turned off. */
export function WinBackComposer(): ReactNode {
  const { winBack, winBackLoader } = useMessagesStore();
  const reload = useLoad(winBackLoader);
  return (
    <Loaded remote={winBack} errorMessage={LOAD_ERROR} onRetry={reload} isPage>
      {(latest) => (
        <Composer
          initial={latest ? draftOf(latest) : USUAL_WIN_BACK}
          isRunning={Boolean(latest && !latest.endedAt)}
        />
      )}
    </Loaded>
  );
}
