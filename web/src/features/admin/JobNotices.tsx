import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Jobs, TroubledJob } from '@/shared/api/types';
import { formatMoment } from '@/shared/format/dates';
import { countOf, formatCount, shortId } from '@/shared/format/text';
import { Notice } from '@/shared/ui/feedback/Notice';
import styles from './Notices.module.css';
import { EXAMPLES_MAX, examplesOf, failedJobs, lateJobs } from './troubledJobs';

const PLATFORM_ID = '00000000-0000-0000-0000-000000000000';

const WORK_NAMES = new Map([
  ['send_mail', 'Enviar un correo'],
  ['purge_business', 'Terminar de borrar un negocio eliminado'],
  ['delete_closed_business', 'Borrar un negocio que cumplió 30 días cerrado'],
  ['send_notice', 'Enviar un aviso al celular de un cliente'],
  ['run_promotion', 'Enviar una promoción'],
  ['update_pass', 'Actualizar un pase de Wallet'],
  ['deliver_webhooks', 'Entregar los eventos de un webhook'],
  ['remind_of_payment', 'Recordarle a un negocio su fecha de pago'],
]);

/** Background work that was given up, is late or cannot start. */
export function JobNotices({ jobs }: { jobs: Jobs }): ReactNode {
  const { failed, late, pausedReactors } = jobs;
  return (
    <>
      {failed > 0 && (
        <Notice tone="error">
          <p>
            <strong>
              {countOf(
                failed,
                'tarea falló y ya no se reintenta',
                'tareas fallaron y ya no se reintentan',
              )}
              .
            </strong>
          </p>
          <JobExamples label="Tareas que fallaron" jobs={failedJobs(jobs)} total={failed} />
          <p>
            En el servidor, <Command>lealtad jobs</Command> te da la lista con cada ID. Corrige la
            causa y reintenta con <Command>lealtad jobs retry [ID]</Command> (sin ID, todas), o
            descarta una con <Command>lealtad jobs discard ID</Command>.
          </p>
        </Notice>
      )}
      {late > 0 && (
        <Notice tone="alert">
          <p>
            <strong>{countOf(late, 'tarea va atrasada', 'tareas van atrasadas')}.</strong>
          </p>
          <JobExamples label="Tareas atrasadas" jobs={lateJobs(jobs)} total={late} />
          <p>
            Revisa la lista con <Command>lealtad jobs</Command>. Si ya corregiste un error,{' '}
            <Command>lealtad jobs retry [ID]</Command> reintenta sin esperar.
          </p>
        </Notice>
      )}
      {pausedReactors.length > 0 && <PausedReactors reactors={pausedReactors} />}
    </>
  );
}

interface JobExamplesProps {
  label: string;
  jobs: TroubledJob[];
  /** With those that the server did not list. */
  total: number;
}

function JobExamples({ label, jobs, total }: JobExamplesProps): ReactNode {
  const examples = examplesOf(jobs);
  if (examples.length === 0) return null;
  return (
    <>
      <ul className={styles.examples} aria-label={label}>
        {examples.map(({ id, kind, dueAt, failedAt, attempts, lastError }) => (
          <li key={id}>
            <strong>{WORK_NAMES.get(kind) ?? <code>{kind}</code>}</strong>
            <p>
              {failedAt ? 'Se dejó de intentar el' : 'Pendiente desde el'}{' '}
              {formatMoment(failedAt ?? dueAt)} ·{' '}
              {attempts > 0 ? countOf(attempts, 'intento') : 'Sin intentos'}
            </p>
            {lastError && (
              <p className={styles.error}>
                Último error: <code>{lastError}</code>
              </p>
            )}
          </li>
        ))}
      </ul>
      {total > examples.length && <p>Y {formatCount(total - examples.length)} más.</p>}
    </>
  );
}

function PausedReactors({ reactors }: { reactors: Jobs['pausedReactors'] }): ReactNode {
  return (
    <Notice tone="error">
      <p>
        <strong>Hay tareas que no se están creando.</strong> El proceso que las crea está en pausa
        porque no pudo leer un evento.
      </p>
      <ul className={styles.examples} aria-label="Procesos en pausa">
        {reactors.slice(0, EXAMPLES_MAX).map(({ businessId, reactor, position, reason }) => (
          <li key={`${businessId} ${reactor}`}>
            <p>
              <code>{reactor}</code> se detuvo en la posición {position}{' '}
              <OfLog businessId={businessId} />.
            </p>
            <code className={styles.error}>{reason}</code>
          </li>
        ))}
      </ul>
      <p>
        {reactors.length > EXAMPLES_MAX && 'Hay más en pausa. '}
        Revisa el detalle con <Command>lealtad jobs</Command>.
      </p>
    </Notice>
  );
}

function OfLog({ businessId }: { businessId: string }): ReactNode {
  if (businessId === PLATFORM_ID) return 'del registro de la plataforma';
  return (
    <>
      del <Link to={`/admin/auditoria/${businessId}`}>negocio {shortId(businessId)}</Link>
    </>
  );
}

function Command({ children }: { children: string }): ReactNode {
  return <code className={styles.command}>{children}</code>;
}
