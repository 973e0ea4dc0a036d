import type { ReactNode } from 'react';
import type { Customer } from '../api/types';
import { Notice } from '../ui/feedback/Notice';
import { Actions } from '../ui/layout/Layout';
import { CardKeyButton } from './CardKeyButton';

/** Why a customer has no link that works. */
export type OfferReason = 'enrolled' | 'newPhone';

const NEWS: Record<OfferReason, string> = {
  enrolled: 'ya tiene tarjeta. ¿La quiere en su celular?',
  newPhone: 'cambió de teléfono y necesita su enlace nuevo.',
};

interface CardKeyOfferProps {
  customer: Customer;
  reason: OfferReason;
  /** Further actions. */
  children?: ReactNode;
}

export function CardKeyOffer({ customer, reason, children }: CardKeyOfferProps): ReactNode {
  return (
    <Notice tone="info">
      <p>
        {customer.givenName} {NEWS[reason]}
      </p>
      <Actions>
        <CardKeyButton customer={customer} />
        {children}
      </Actions>
    </Notice>
  );
}
