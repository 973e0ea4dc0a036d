import { Gift } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer } from '@/shared/api/types';
import { WaitingGifts } from '@/shared/customers/WaitingGifts';
import { countOf } from '@/shared/format/text';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import styles from './CustomerTable.module.css';
import { useCustomersStore } from './customersStore';

/** Says how many gifts wait for a customer of the list, and opens them. */
export function GiftsButton({ customer }: { customer: Customer }): ReactNode {
  const showInRow = useCustomersStore((state) => state.showInRow);
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  return (
    <>
      {customer.gifts.length > 0 && (
        <div className={styles.gifts}>
          <Button
            variant="accent"
            icon={Gift}
            aria-haspopup="dialog"
            onClick={() => setIsOpen(true)}
          >
            {countOf(customer.gifts.length, 'regalo')}
          </Button>
        </div>
      )}
      {isOpen && (
        <Dialog title={`Regalos de ${customer.name}`} onClose={close}>
          <WaitingGifts customer={customer} onChange={showInRow} />
          <Button variant="secondary" onClick={close}>
            Cerrar
          </Button>
        </Dialog>
      )}
    </>
  );
}
