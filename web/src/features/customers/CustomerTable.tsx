import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Customer } from '@/shared/api/types';
import { formatRecentDay, todayOn } from '@/shared/format/days';
import { formatPhone } from '@/shared/forms/phone';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCount } from '@/shared/stamp-card/StampCount';
import { type Column, DataTable } from '@/shared/ui/data/DataTable';
import { Entry } from '@/shared/ui/data/Entry';
import { shieldPage } from '@/shared/writes/secondTap';
import { CounterActions } from './CounterActions';
import styles from './CustomerTable.module.css';
import { GiftsButton } from './GiftsButton';

export function CustomerTable({
  caption,
  customers,
}: {
  caption: string;
  customers: Customer[];
}): ReactNode {
  const { business } = useWorkspace();
  const goal = business.cardSettings.stampsPerReward;
  const today = todayOn(business);
  useShieldWhenButtonsChange(customers);
  const columns: Column<Customer>[] = [
    {
      header: 'Cliente',
      kind: 'block',
      cell: ({ name, phone }) => (
        <div className={styles.identity}>
          <Entry title={name}>{formatPhone(phone)}</Entry>
        </div>
      ),
    },
    {
      header: 'Sellos',
      kind: 'block',
      cell: (customer) => (
        <>
          <StampCount stamps={customer.stamps} rewardsReady={customer.rewardsReady} goal={goal} />
          <p className={styles.lastVisit}>{tellLastVisit(customer, today)}</p>
          <GiftsButton customer={customer} />
        </>
      ),
    },
    { header: 'Canjes', kind: 'detail', cell: ({ rewardsRedeemed }) => rewardsRedeemed },
    { header: 'Registro', kind: 'detail', cell: ({ enrollmentDate }) => enrollmentDate },
    {
      header: 'Acciones',
      kind: 'actions',
      cell: (customer) => <CounterActions customer={customer} />,
    },
  ];
  return <DataTable caption={caption} columns={columns} rows={customers} rowKey={({ id }) => id} />;
}

function tellLastVisit({ lastVisit }: Customer, today: string): string {
  return lastVisit ? `Última visita: ${formatRecentDay(lastVisit, today)}` : 'Sin visitas';
}

/**
 * An enrolment or a gift elsewhere pushes the rows down, and a stamp elsewhere turns "Sello" into
 * "Redimir". None may take a tap that was meant for what was there.
 */
function useShieldWhenButtonsChange(customers: Customer[]): void {
  const shown = useRef<string[]>([]);
  useLayoutEffect(() => {
    const buttons = customers.map(
      ({ id, rewardsReady, gifts }) => `${id} ${rewardsReady > 0} ${gifts.length > 0}`,
    );
    if (shown.current.some((button, index) => button !== buttons[index])) shieldPage();
    shown.current = buttons;
  }, [customers]);
}
