import { Smartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Customer } from '../api/types';
import { useWorkspace } from '../session/workspace';
import { Button } from '../ui/controls/Button';
import { CardKeyDialog } from './CardKeyDialog';

const LABEL = 'Pasar a su celular';

interface CardKeyButtonProps {
  customer: Customer;
  /** For a row of a list, where it has only its icon. */
  isCompact?: boolean;
}

/** Opens the handing over of a card's key. It closes if another customer takes this one's place. */
export function CardKeyButton({ customer, isCompact }: CardKeyButtonProps): ReactNode {
  const [openFor, setOpenFor] = useState<string>();
  if (useWorkspace().business.closure) return null;
  const wording = isCompact
    ? { title: LABEL, 'aria-label': `Pasar al celular de ${customer.name}` }
    : { children: LABEL };
  return (
    <>
      <Button
        variant="secondary"
        icon={Smartphone}
        aria-haspopup="dialog"
        onClick={() => setOpenFor(customer.id)}
        {...wording}
      />
      {openFor === customer.id && (
        <CardKeyDialog customer={customer} onClose={() => setOpenFor(undefined)} />
      )}
    </>
  );
}
