import type { ReactNode } from 'react';
import type { TillSession } from '@/shared/api/types';
import { useIsOffline } from '@/shared/hooks/useIsOffline';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Note } from '@/shared/ui/layout/Layout';
import { type Attendant, useAttendant, useIsUnattended, useTill } from './attendant';
import { PinForm } from './PinForm';
import { ShiftScreen } from './ShiftScreen';
import { leaveShift } from './shifts';

const PIN_REASONS = {
  offline: 'Entraste sin PIN porque no había conexión.',
  ended: 'Tu turno terminó.',
};

/** At a paired till with staff, shows its pages only while one of them is serving. */
export function ShiftGate({ children }: { children: ReactNode }): ReactNode {
  const till = useTill();
  const attendant = useAttendant();
  const isUnattended = useIsUnattended();
  if (till && isUnattended) return <ShiftScreen till={till} />;
  return (
    <>
      {till && attendant && <MissingPin till={till} attendant={attendant} />}
      {children}
    </>
  );
}

/** The question lies over the page, so the turn in progress is still there afterwards. */
function MissingPin({ till, attendant }: { till: TillSession; attendant: Attendant }): ReactNode {
  const isOffline = useIsOffline();
  const { name, withoutPin } = attendant;
  if (!withoutPin || isOffline) return null;
  return (
    <Dialog title={`${name}, escribe tu PIN`} onClose={leaveShift}>
      <Note>{PIN_REASONS[withoutPin]} Seguirás donde ibas.</Note>
      <PinForm till={till} person={attendant} onCancel={leaveShift} />
    </Dialog>
  );
}
