import { Gift, History, Pencil, Plus, Stamp } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import type { Customer } from '@/shared/api/types';
import { useWorkspace } from '@/shared/session/workspace';
import { Button, ButtonLink } from '@/shared/ui/Button';
import styles from './CustomerTable.module.css';
import { useCustomersStore } from './customersStore';
import { SeveralStampsDialog } from './SeveralStampsDialog';

export function CounterActions({ customer }: { customer: Customer }): ReactNode {
  const { business, role } = useWorkspace();
  const addStamps = useCustomersStore((state) => state.addStamps);
  const redeem = useCustomersStore((state) => state.redeem);
  const [isBusy, setIsBusy] = useState(false);
  const [isGivingSeveral, setIsGivingSeveral] = useState(false);
  const isFull = customer.stamps >= business.cardSettings.stampsPerReward;

  async function stampOrRedeem(event: MouseEvent): Promise<void> {
    // The second half of a double tap must not spend the card that the first half filled.
    if (isFull && event.detail > 1) return;
    setIsBusy(true);
    await (isFull ? redeem(customer) : addStamps(customer, 1));
    setIsBusy(false);
  }

  return (
    <div className={styles.actions}>
      <Button
        variant={isFull ? 'success' : 'primary'}
        icon={isFull ? Gift : Stamp}
        isBusy={isBusy}
        onClick={stampOrRedeem}
      >
        {isFull ? 'Redimir' : 'Sello'}
      </Button>
      <Button
        variant="secondary"
        icon={Plus}
        aria-haspopup="dialog"
        onClick={() => setIsGivingSeveral(true)}
      >
        Varios
      </Button>
      <div className={styles.links}>
        <ButtonLink
          to={`/app/historial/${customer.id}`}
          variant="quiet"
          icon={History}
          title="Historial"
          aria-label={`Historial de ${customer.name}`}
        />
        {role === 'owner' && (
          <ButtonLink
            to={`/app/editar-cliente/${customer.id}`}
            variant="quiet"
            icon={Pencil}
            title="Editar"
            aria-label={`Editar a ${customer.name}`}
          />
        )}
      </div>
      {isGivingSeveral && (
        <SeveralStampsDialog customer={customer} onClose={() => setIsGivingSeveral(false)} />
      )}
    </div>
  );
}
