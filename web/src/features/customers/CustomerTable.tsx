import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Customer } from '@/shared/api/types';
import { formatPhone } from '@/shared/forms/phone';
import { useWorkspace } from '@/shared/session/workspace';
import { StampCount } from '@/shared/stamp-card/StampCount';
import { type Column, DataTable } from '@/shared/ui/DataTable';
import { Entry } from '@/shared/ui/Entry';
import { shieldPage } from '@/shared/writes/secondTap';
import { CounterActions } from './CounterActions';
import styles from './CustomerTable.module.css';

export function CustomerTable({
  caption,
  customers,
}: {
  caption: string;
  customers: Customer[];
}): ReactNode {
  const goal = useWorkspace().business.cardSettings.stampsPerReward;
  useShieldWhenRowsMove(customers);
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
      cell: ({ stamps }) => <StampCount stamps={stamps} goal={goal} />,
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

/** Someone who enrols meanwhile pushes the rows down, and must not get a stamp meant for another. */
function useShieldWhenRowsMove(customers: Customer[]): void {
  const shown = useRef(customers);
  useLayoutEffect(() => {
    if (shown.current.some(({ id }, index) => id !== customers[index]?.id)) shieldPage();
    shown.current = customers;
  }, [customers]);
}
