import { type ReactNode, useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import type { StaffName, TillSession } from '@/shared/api/types';
import { useIsOffline } from '@/shared/hooks/useIsOffline';
import { useTitle } from '@/shared/hooks/useTitle';
import { usePairedTillStore } from '@/shared/session/pairedTill';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { PinForm } from './PinForm';
import styles from './Shift.module.css';
import { serveWithoutPin } from './shifts';

/** What a till with staff shows while nobody is serving. */
export function ShiftScreen({ till }: { till: TillSession }): ReactNode {
  const isOffline = useIsOffline();
  const leftShift = usePairedTillStore(({ paired }) => paired?.leftShift);
  const [chosenId, setChosenId] = useState<string>();
  const chosen = till.staff.find(({ id }) => id === chosenId);
  const navigate = useNavigate();
  useTitle('Caja');
  // Each shift starts at the till, whichever page the last one ended on.
  useEffect(() => {
    navigate('/app/caja', { replace: true });
  }, [navigate]);

  // On plain HTTP the page could not be fetched later, if the connection went meanwhile.
  useEffect(() => {
    import('./TillPage').catch(() => undefined);
  }, []);

  function choose(person: StaffName): void {
    if (isOffline) serveWithoutPin(person);
    else setChosenId(person.id);
  }

  if (chosen && !isOffline) {
    return (
      <div className={styles.narrow}>
        <PageHeader title={`Hola, ${chosen.name}`} />
        <PinForm till={till} person={chosen} onCancel={() => setChosenId(undefined)} />
      </div>
    );
  }
  return (
    <div className={styles.screen}>
      <PageHeader title="¿Quién atiende?" description="Toca tu nombre." />
      {isOffline && (
        <Notice tone="alert">
          Sin conexión entras sin PIN, y tus sellos lo dirán. Te lo pediremos cuando vuelva.
        </Notice>
      )}
      <ul className={styles.names} aria-label="Personal">
        {till.staff.map((person) => (
          <li key={person.id}>
            <Button size="large" variant="secondary" onClick={() => choose(person)}>
              {person.name}
            </Button>
          </li>
        ))}
      </ul>
      {leftShift && !isOffline && <Note>Cerrando el turno de {leftShift.name}...</Note>}
    </div>
  );
}
