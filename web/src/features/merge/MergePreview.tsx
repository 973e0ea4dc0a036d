import { ArrowUpDown, Merge } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Customer } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { inForce } from '@/shared/programme/rules';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ActionButton, ButtonLink } from '@/shared/ui/controls/Button';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Badge, Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';

export function MergePreview({
  survivor,
  source,
  onMerge,
}: {
  onMerge: () => Promise<void>;
  survivor: Customer;
  source: Customer;
}): ReactNode {
  const { cardSettings, program } = useWorkspace().business;
  const stamps = survivor.stamps + source.stamps;
  const rewards = survivor.rewardsRedeemed + source.rewardsRedeemed;
  const gifts = [...survivor.gifts, ...source.gifts];

  return (
    <>
      <Panel title="Las dos tarjetas">
        <Rows label="Las dos tarjetas">
          <li>
            <Holder customer={survivor} />
            <Badge tone="success">Sus datos se quedan</Badge>
          </li>
          <li>
            <Holder customer={source} />
            <Badge tone="alert">Sus datos se borran</Badge>
          </li>
        </Rows>
        <Actions>
          <ButtonLink
            to={`/app/fusionar/${source.id}?con=${survivor.id}`}
            replace
            variant="secondary"
            icon={ArrowUpDown}
          >
            Al revés
          </ButtonLink>
        </Actions>
      </Panel>
      <Panel
        title="Así quedará"
        description={`${countOf(stamps, 'sello')} y ${countOf(rewards, 'canje')}, con los dos historiales y sus votos.`}
      >
        <StampCard
          design={cardSettings}
          stamps={stamps}
          holderName={survivor.name}
          holderPhone={formatPhone(survivor.phone)}
          milestones={program.milestones}
        />
        {inForce(program).milestones.length > 0 && (
          <Note>Unirlas no da regalos a medio camino, aunque la suma llegue a su sello.</Note>
        )}
        {gifts.length > 0 && (
          <Note>
            Los regalos sin canjear quedan en esta tarjeta.
            {gifts.some(({ kind }) => kind === 'welcome') &&
              ' De bienvenida cuenta solo uno entre las dos, aunque ya se haya canjeado.'}
          </Note>
        )}
        <Notice tone="alert">
          Los dos códigos QR abrirán esta tarjeta y se libera un lugar de tu plan. No se puede
          deshacer.
        </Notice>
        <ActionButton size="large" icon={Merge} action={onMerge}>
          Unir tarjetas
        </ActionButton>
      </Panel>
    </>
  );
}

function Holder({ customer }: { customer: Customer }): ReactNode {
  const { name, phone, email, stamps, gifts } = customer;
  const waiting = gifts.length > 0 && countOf(gifts.length, 'regalo');
  return (
    <Entry title={name}>
      {[formatPhone(phone), email, countOf(stamps, 'sello'), waiting].filter(Boolean).join(' · ')}
    </Entry>
  );
}
