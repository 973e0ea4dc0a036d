import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { HeldStamps } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { formatPesos } from '@/shared/format/pesos';
import { countOf } from '@/shared/format/text';
import { HOLD_REASONS } from '@/shared/programme/cashierLimits';
import { tellMultiplier } from '@/shared/programme/sentences';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import styles from './Holds.module.css';
import { useHoldsStore } from './holdsStore';

export function HoldCard({ hold, isWaiting }: { hold: HeldStamps; isWaiting: boolean }): ReactNode {
  const { business } = useWorkspace();
  const { customerId, customerName, quantity, multiplier, amountCentavos, pickedName } = hold;
  const branch = business.branches.find(({ id }) => id === hold.branchId);
  const giver = pickedName
    ? `${pickedName} (sin PIN comprobado, en ${hold.givenByName})`
    : hold.givenByName;
  const isDecidedHere = useHoldsStore(({ decisions }) => decisions[hold.id] !== undefined);
  // Its card may have been deleted, which leaves no history to open.
  const isGone = !isWaiting && !isDecidedHere;
  const details = [
    formatMoment(hold.givenAt, business),
    branch?.name,
    amountCentavos !== null && `compra de ${formatPesos(amountCentavos)}`,
    multiplier !== null && `con ${tellMultiplier(multiplier).toLowerCase()}`,
  ];
  return (
    <li className={styles.hold}>
      <h2>
        {countOf(quantity, 'sello')} para{' '}
        {isGone ? customerName : <Link to={`/app/historial/${customerId}`}>{customerName}</Link>}
      </h2>
      <p>Atendió {giver}</p>
      <Note>{details.filter(Boolean).join(' · ')}</Note>
      <Note>{HOLD_REASONS[hold.limit]}</Note>
      <div className={styles.decision} aria-live="polite">
        <Decision hold={hold} isWaiting={isWaiting} />
      </div>
    </li>
  );
}

function Decision({ hold, isWaiting }: { hold: HeldStamps; isWaiting: boolean }): ReactNode {
  const { decisions, approve, decline } = useHoldsStore();
  const decision = decisions[hold.id];
  if (decision === 'approved') return <Badge tone="success">Aprobaste estos sellos</Badge>;
  if (decision === 'declined') return <Badge>Rechazaste estos sellos</Badge>;
  if (!isWaiting && !decision) return <Badge>Ya no espera tu decisión</Badge>;
  const isBusy = decision !== undefined;
  return (
    <>
      <Button variant="secondary" icon={X} isBusy={isBusy} onClick={() => decline(hold)}>
        Rechazar
      </Button>
      <Button variant="success" icon={Check} isBusy={isBusy} onClick={() => approve(hold)}>
        Aprobar
      </Button>
    </>
  );
}
