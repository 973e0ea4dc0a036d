import type { ReactNode } from 'react';
import type { Customer } from '@/shared/api/types';
import { CardKeyButton } from '@/shared/card-key/CardKeyButton';
import { formatBirthday } from '@/shared/customers/birthday';
import { ConsentButton } from '@/shared/customers/ConsentButton';
import { LastDay } from '@/shared/customers/LastDay';
import { WaitingGifts } from '@/shared/customers/WaitingGifts';
import { shortId } from '@/shared/format/text';
import { formatPhone } from '@/shared/forms/phone';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Figures } from '@/shared/ui/data/Figures';
import { Actions, Note, Stack } from '@/shared/ui/layout/Layout';
import { useHistoryStore } from './historyStore';

export function CustomerSummary({ customer }: { customer: Customer }): ReactNode {
  const { cardSettings, program } = useWorkspace().business;
  const customerLoader = useHistoryStore((state) => state.customerLoader);
  const isOnScreen = useIsOnScreen();
  return (
    <Stack>
      <StampCard
        design={cardSettings}
        stamps={customer.stamps}
        rewardsReady={customer.rewardsReady}
        holderName={customer.name}
        holderPhone={formatPhone(customer.phone)}
        milestones={program.milestones}
      />
      <WaitingGifts
        key={customer.id}
        customer={customer}
        onChange={(changed) => isOnScreen() && customerLoader.put(changed)}
      />
      <LastDay customer={customer} />
      {customer.birthday && <Note>Cumple años el {formatBirthday(customer.birthday)}.</Note>}
      <Figures figures={{ 'Sellos ahora': customer.stamps, Canjes: customer.rewardsRedeemed }} />
      <Actions>
        <CardKeyButton customer={customer} />
        <ConsentButton customer={customer} />
      </Actions>
      <Note>
        En la auditoría aparece como <code>{shortId(customer.ref)}</code>.
      </Note>
    </Stack>
  );
}
