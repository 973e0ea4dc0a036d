import { Megaphone, MegaphoneOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Customer } from '../api/types';
import { useIsOnScreen } from '../hooks/useIsOnScreen';
import { useWorkspace } from '../session/workspace';
import { ActionButton, Button } from '../ui/controls/Button';
import { Dialog } from '../ui/dialogs/Dialog';
import { Actions, Note } from '../ui/layout/Layout';
import styles from './ConsentButton.module.css';
import { recordConsent, recordRefusal } from './consent';

/** Says whether a customer takes promotions, and opens the question that staff must ask them. */
export function ConsentButton({ customer }: { customer: Customer }): ReactNode {
  const [openFor, setOpenFor] = useState<string>();
  const { closure } = useWorkspace().business;
  const { id, acceptsPromotions } = customer;
  return (
    <>
      <Button
        variant="secondary"
        disabled={Boolean(closure)}
        icon={acceptsPromotions ? Megaphone : MegaphoneOff}
        aria-haspopup="dialog"
        onClick={() => setOpenFor(id)}
      >
        Promociones: {acceptsPromotions ? 'sí' : 'no'}
      </Button>
      {openFor === id && <Question customer={customer} onClose={() => setOpenFor(undefined)} />}
    </>
  );
}

function Question({ customer, onClose }: { customer: Customer; onClose: () => void }): ReactNode {
  const { name, slug } = useWorkspace().business;
  const [isSaving, setIsSaving] = useState(false);
  const isOnScreen = useIsOnScreen();

  async function answer(record: typeof recordConsent): Promise<void> {
    if (isSaving) return;
    setIsSaving(true);
    const isRecorded = await record(customer);
    setIsSaving(false);
    if (isRecorded && isOnScreen()) onClose();
  }

  return (
    <Dialog title={`Pregúntale a ${customer.name}`} onClose={onClose}>
      <p className={styles.question}>
        «¿Quieres recibir promociones de {name}, por WhatsApp o como aviso en tu celular?»
      </p>
      <p>
        {customer.acceptsPromotions ? 'Hoy sí las acepta.' : 'Hoy no las recibe.'} Anota solo lo que
        te conteste: su historial dirá quién lo anotó y cuándo.
      </p>
      <Note>
        Puede cambiar de opinión cuando quiera, aquí o desde su tarjeta.{' '}
        <Link to={`/privacidad/${slug}`} target="_blank">
          Aviso de privacidad
        </Link>
      </Note>
      <div className={styles.answers}>
        <ActionButton variant="secondary" action={() => answer(recordRefusal)}>
          Me dijo que no
        </ActionButton>
        <ActionButton variant="secondary" action={() => answer(recordConsent)}>
          Me dijo que sí
        </ActionButton>
      </div>
      <Actions>
        <Button variant="quiet" onClick={onClose}>
          No le he preguntado
        </Button>
      </Actions>
    </Dialog>
  );
}
