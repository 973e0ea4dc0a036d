import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Today } from '@/shared/api/types';
import { OddityRows } from '@/shared/flags/OddityRows';
import { odditiesOf } from '@/shared/flags/oddities';
import { formatCount } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import styles from './TodayStrip.module.css';
import { useTodayStore } from './todayStore';
import { useUnseen } from './useUnseen';

const FIGURES = [
  { key: 'visits', singular: 'visita', plural: 'visitas' },
  { key: 'newCustomers', singular: 'nuevo', plural: 'nuevos' },
  { key: 'rewards', singular: 'canje', plural: 'canjes' },
] as const;

/** Today's figures and what waits for the owner. Its height never changes, so no row moves. */
export function TodayStrip(): ReactNode {
  const { business } = useWorkspace();
  const { today, loader } = useTodayStore();
  const reload = useLoad(loader);
  const { value } = today;
  // It is read for a shop with no customers too, which may have a webhook switched off.
  if (business.customerCount === 0) return null;
  if (today.status === 'failed') {
    return (
      <section className={styles.strip} aria-label="Hoy">
        <button type="button" className={styles.retry} onClick={reload}>
          Faltan las cifras de hoy. <u>Volver a cargar</u>
        </button>
      </section>
    );
  }
  return (
    <section className={styles.strip} aria-label="Hoy" aria-busy={!value}>
      <Link to="/app/metricas" className={styles.figures}>
        <span className={styles.title}>Hoy</span>{' '}
        {FIGURES.map(({ key, singular, plural }) => (
          <Count key={key} count={value?.[key]} label={value?.[key] === 1 ? singular : plural} />
        ))}
      </Link>
      {value && <ToReview today={value} />}
      {value && value.heldStamps > 0 && (
        <Link to="/app/pendientes" className={styles.waiting}>
          <Count count={value.heldStamps} label="por aprobar" />
        </Link>
      )}
    </section>
  );
}

function Count({ count, label }: { count: number | undefined; label: string }): ReactNode {
  return (
    <span className={styles.count}>
      <strong>{count === undefined ? '–' : formatCount(count)}</strong> {label}{' '}
    </span>
  );
}

function ToReview({ today }: { today: Today }): ReactNode {
  const [unseen, markSeen] = useUnseen(useWorkspace().business.id, odditiesOf(today));
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => setIsOpen(false);
  if (unseen.length === 0) {
    if (isOpen) close();
    return null;
  }
  return (
    <>
      <button type="button" className={styles.toReview} onClick={() => setIsOpen(true)}>
        <Count count={unseen.length} label="por revisar" />
      </button>
      {isOpen && (
        <Dialog title="Fuera de lo común" onClose={close}>
          <Note>Vale la pena echarle un ojo. Puede tener una buena explicación.</Note>
          <OddityRows oddities={unseen} />
          <Note>Lo que marques deja de avisarte en este dispositivo, y sigue en Métricas.</Note>
          <Actions>
            <Button variant="secondary" onClick={close}>
              Volver
            </Button>
            <Button onClick={markSeen}>Marcar como visto</Button>
          </Actions>
        </Dialog>
      )}
    </>
  );
}
