import { type ReactNode, useEffect, useState } from 'react';
import { CardKeyOffer } from '@/shared/card-key/CardKeyOffer';
import { Button } from '@/shared/ui/controls/Button';
import { useCustomersStore } from './customersStore';

/** Offers, once, the link of the customer whom the last page enrolled or gave a new phone. */
export function PendingOffer(): ReactNode {
  const [offer, setOffer] = useState(useCustomersStore.getState().offer);
  useEffect(() => useCustomersStore.setState({ offer: undefined }), []);
  if (!offer) return null;
  return (
    <CardKeyOffer {...offer}>
      <Button variant="quiet" onClick={() => setOffer(undefined)}>
        Ahora no
      </Button>
    </CardKeyOffer>
  );
}
