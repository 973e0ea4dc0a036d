import { Gift, History, Pencil, Plus, Stamp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer } from '@/shared/api/types';
import { CardKeyButton } from '@/shared/card-key/CardKeyButton';
import { useWorkspace } from '@/shared/session/workspace';
import { ActionButton, Button, ButtonLink } from '@/shared/ui/controls/Button';
import styles from './CustomerTable.module.css';
import { useCustomersStore } from './customersStore';
import { SeveralStampsDialog } from './SeveralStampsDialog';

export function CounterActions({ customer }: { customer: Customer }): ReactNode {
  const { role, business } = useWorkspace();
  const addStamps = useCustomersStore((state) => state.addStamps);
  const redeem = useCustomersStore((state) => state.redeem);
  const [isGivingSeveral, setIsGivingSeveral] = useState(false);
  const canRedeem = customer.rewardsReady > 0;

  return (
    <div className={styles.actions} data-closed={Boolean(business.closure)}>
      {!business.closure && (
        <>
          <ActionButton
            variant={canRedeem ? 'success' : 'primary'}
            icon={canRedeem ? Gift : Stamp}
            action={() => (canRedeem ? redeem(customer) : addStamps(customer, 1))}
          >
            {canRedeem ? 'Redimir' : 'Sello'}
          </ActionButton>
          <Button
            variant="secondary"
            icon={Plus}
            aria-haspopup="dialog"
            onClick={() => setIsGivingSeveral(true)}
          >
            Varios
          </Button>
          <CardKeyButton customer={customer} isCompact />
        </>
      )}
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
