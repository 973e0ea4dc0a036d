import { MessageCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Customer } from '@/shared/api/types';
import { formatBirthday } from '@/shared/customers/birthday';
import { LastDay } from '@/shared/customers/LastDay';
import { WaitingGifts } from '@/shared/customers/WaitingGifts';
import { shortId } from '@/shared/format/text';
import { whatsAppLink } from '@/shared/format/whatsApp';
import { formatPhone } from '@/shared/forms/phone';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { useWorkspace } from '@/shared/session/workspace';
import { usePublicLink } from '@/shared/site/siteStore';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { ButtonLink } from '@/shared/ui/Button';
import { Figures } from '@/shared/ui/Figures';
import { Note, Stack } from '@/shared/ui/Layout';
import { useHistoryStore } from './historyStore';

export function CustomerSummary({ customer }: { customer: Customer }): ReactNode {
  const { name, slug, cardSettings, program } = useWorkspace().business;
  const customerLoader = useHistoryStore((state) => state.customerLoader);
  const isOnScreen = useIsOnScreen();
  const cardLink = `${usePublicLink(slug)}#c=${customer.id}`;
  const message = `¡Hola, ${customer.givenName}! Esta es tu tarjeta de ${name}: ${cardLink}`;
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
      <ButtonLink
        to={whatsAppLink(customer.phone, message)}
        target="_blank"
        rel="noreferrer"
        variant="secondary"
        icon={MessageCircle}
      >
        Enviar por WhatsApp
      </ButtonLink>
      <Note>
        En la auditoría aparece como <code>{shortId(customer.ref)}</code>.
      </Note>
    </Stack>
  );
}
