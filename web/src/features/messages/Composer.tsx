import { Send } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useNavigate } from 'react-router';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { FailureNotice, Notice } from '@/shared/ui/feedback/Notice';
import { Columns, Stack } from '@/shared/ui/layout/Layout';
import { BackLink, PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { startAtTop } from '@/shared/ui/layout/startAtTop';
import { AudienceFields } from './AudienceFields';
import { confirmMailing } from './confirmMailing';
import { checkDraft, type Draft, groupOf, mailingOf } from './draft';
import { MessageFields } from './MessageFields';
import styles from './Messages.module.css';
import { useMessagesStore } from './messagesStore';
import { PhonePreview } from './PhonePreview';
import { MESSAGES_PATH, promotionPath, startPromotion } from './promotionCalls';
import { ReachSummary } from './ReachSummary';
import { sampleText } from './sentences';

interface ComposerProps {
  initial: Draft;
  /** It is the win-back that is running, which saving replaces. */
  isRunning?: boolean;
}

/** Writes a one-off promotion, or the win-back. */
export function Composer({ initial, isRunning }: ComposerProps): ReactNode {
  const { business } = useWorkspace();
  const sendsAt = useMessagesStore(({ reach }) => reach.value?.sendsAt);
  const navigate = useNavigate();
  const isWinBack = initial.audience === 'absent';
  const nextPath = useRef(MESSAGES_PATH);
  useEffect(startAtTop, []);

  const form = useForm({
    draft: isWinBack ? 'win-back' : `promotion ${initial.audience} ${initial.branchId}`,
    initial,
    validate: checkDraft,
    async submit(draft) {
      // Saving the same again would only restart its results.
      if (isRunning && Object.keys(form.edits).length === 0) return undefined;
      const mailing = mailingOf(draft);
      return (
        (await confirmMailing(mailing, business)) ??
        startPromotion(mailing, (started) => {
          if (!isWinBack) nextPath.current = promotionPath(started);
        })
      );
    },
    onDone: () => navigate(nextPath.current, { replace: true }),
  });
  const sendTime = sendsAt ? Date.parse(sendsAt) : Date.now();
  const winBackLabel = isRunning ? 'Guardar cambios' : 'Activar';

  return (
    <form noValidate onSubmit={form.onSubmit}>
      <Stack gap="wide">
        <BackLink to={MESSAGES_PATH}>Volver a Mensajes</BackLink>
        <PageHeader title={isWinBack ? 'Para que vuelvan' : 'Nueva promoción'} />
        {form.isRestored && (
          <Notice tone="info">
            <p>Aquí sigue lo que estabas escribiendo.</p>
            <Button variant="quiet" onClick={form.reset}>
              Descartarlo
            </Button>
          </Notice>
        )}
        <Columns>
          <Panel>
            <AudienceFields form={form} />
            <MessageFields form={form} />
          </Panel>
          <Stack gap="wide">
            <PhonePreview
              title="Así se verá"
              text={sampleText(mailingOf(form.values), sendTime, business)}
            />
            <ReachSummary group={groupOf(form.values)} />
          </Stack>
        </Columns>
        <div className={styles.sendBar}>
          {form.failure && <FailureNotice failure={form.failure} />}
          <Button
            type="submit"
            size="large"
            icon={isWinBack ? undefined : Send}
            isBusy={form.isSubmitting}
          >
            {isWinBack ? winBackLabel : 'Revisar y enviar'}
          </Button>
        </div>
      </Stack>
    </form>
  );
}
