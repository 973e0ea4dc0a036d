import { ExternalLink } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Program } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { useEditForm } from '@/shared/forms/useEditForm';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Stack } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import { AmountRule } from './AmountRule';
import { BonusRule } from './BonusRule';
import { checkDraft } from './checks';
import { type Draft, draftOf, tellField } from './draft';
import { ExpiryRule } from './ExpiryRule';
import { BirthdayRule, WelcomeRule } from './GiftRules';
import { GoalPanel } from './GoalPanel';
import { MilestoneRule } from './MilestoneRule';
import styles from './Programme.module.css';
import { useProgrammeStore } from './programmeStore';
import { RULE_NAMES } from './Rule';
import { SaveBar } from './SaveBar';
import { WhatIf } from './WhatIf';

export default function ProgrammePage(): ReactNode {
  const { slug } = useWorkspace().business;
  const { saved, loader } = useProgrammeStore();
  const reload = useLoad(loader);
  return (
    <Stack gap="wide">
      <PageHeader
        title="Programa"
        description="Activa solo las reglas que quieras, y pruébalas con tu historial antes de guardar."
        action={
          <ButtonLink
            to={`/condiciones/${slug}`}
            target="_blank"
            variant="quiet"
            icon={ExternalLink}
          >
            Condiciones
          </ButtonLink>
        }
      />
      <Loaded remote={saved} errorMessage="No se pudo cargar tu programa." onRetry={reload}>
        {(program) => <ProgrammeForm program={program} />}
      </Loaded>
    </Stack>
  );
}

function ProgrammeForm({ program }: { program: Versioned<Program> }): ReactNode {
  const { check, save } = useProgrammeStore();
  const whatIf = useRef<HTMLDivElement>(null);
  const saved = draftOf(program);
  const form = useEditForm<Draft>({
    draft: 'programme',
    saved,
    etag: program.etag,
    labels: RULE_NAMES,
    tell: tellField,
    validate: checkDraft,
    check,
    save,
  });

  function showWhatIf(): void {
    whatIf.current?.focus({ preventScroll: true });
    whatIf.current?.scrollIntoView();
  }

  return (
    <form noValidate className={styles.form} onSubmit={form.onSubmit}>
      <Stack gap="wide">
        <GoalPanel form={form}>
          <MilestoneRule form={form} />
        </GoalPanel>
        <Panel
          title="Regalos"
          description="No cuestan sellos, y se canjean en la Caja con un toque."
        >
          <WelcomeRule form={form} />
          <BirthdayRule form={form} />
        </Panel>
        <Panel title="Sellos">
          <BonusRule form={form} />
          <AmountRule form={form} />
          <ExpiryRule form={form} savedMonths={program.expiryMonths} />
        </Panel>
      </Stack>
      <div ref={whatIf} className={styles.whatIf} tabIndex={-1}>
        <WhatIf draft={form.values} saved={saved} etag={program.etag} />
      </div>
      <SaveBar form={form} onWhatIf={showWhatIf} />
    </form>
  );
}
