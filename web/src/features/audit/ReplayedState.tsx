import { Hourglass, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CardSettings, LedgerState } from '@/shared/api/types';
import { formatCount, shortId } from '@/shared/format/text';
import { tellLimits } from '@/shared/programme/cashierLimits';
import { inForce } from '@/shared/programme/rules';
import { tellRules } from '@/shared/programme/sentences';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { type Column, DataTable } from '@/shared/ui/data/DataTable';
import { Figures } from '@/shared/ui/data/Figures';
import { Rows } from '@/shared/ui/data/Rows';
import { Tally } from '@/shared/ui/data/Tally';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Note, WithAside } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './Audit.module.css';

type Balance = LedgerState['customers'][number];

const COLUMNS: Column<Balance>[] = [
  {
    header: 'Cliente',
    kind: 'block',
    cell: ({ ref, name }) => (
      <>
        {name && <strong>{name}</strong>} <code>{shortId(ref)}</code>
      </>
    ),
  },
  { header: 'Saldo', kind: 'figure', cell: ({ stamps }) => <strong>{formatCount(stamps)}</strong> },
  { header: 'Recibidos', kind: 'figure', cell: ({ stampsGiven }) => formatCount(stampsGiven) },
  { header: 'Canjes', kind: 'figure', cell: ({ rewardsRedeemed }) => formatCount(rewardsRedeemed) },
];

const GIFTS_COLUMN: Column<Balance> = {
  header: 'Regalos sin canjear',
  kind: 'figure',
  cell: ({ giftsUnredeemed }) => formatCount(giftsUnredeemed),
};

export function ReplayedState({
  state,
  isFiltered,
}: {
  state: LedgerState;
  isFiltered: boolean;
}): ReactNode {
  const { totals, customers, cardSettings } = state;
  if (!cardSettings)
    return <EmptyState icon={Hourglass} title="En ese momento el negocio aún no existía." />;

  const followed = isFiltered ? customers[0] : undefined;
  const hasGifts = customers.some(({ giftsUnredeemed }) => giftsUnredeemed > 0);
  return (
    <>
      <Figures
        figures={{
          Clientes: totals.customers,
          'Sellos dados': totals.stampsGiven,
          'Sellos sin canjear': totals.stampsOutstanding,
          Recompensas: totals.rewardsRedeemed,
        }}
      />
      <WithAside aside={<Settings state={state} design={cardSettings} followed={followed} />}>
        {customers.length > 0 ? (
          <DataTable
            caption="Saldos"
            columns={hasGifts ? [...COLUMNS, GIFTS_COLUMN] : COLUMNS}
            rows={customers}
            rowKey={({ ref }) => ref}
          />
        ) : (
          <EmptyState
            icon={Users}
            title={
              isFiltered
                ? 'En este punto ese cliente no tiene tarjeta.'
                : 'En este punto no hay clientes.'
            }
          />
        )}
        {!isFiltered && customers.length < totals.customers && (
          <Note>
            Se muestran {formatCount(customers.length)} de {formatCount(totals.customers)} clientes.
            Busca a cualquier otro por su id.
          </Note>
        )}
      </WithAside>
    </>
  );
}

interface SettingsProps {
  state: LedgerState;
  design: CardSettings;
  followed: Balance | undefined;
}

function Settings({ state, design, followed }: SettingsProps): ReactNode {
  const { plan, timeZone, survey, hash, program } = state;
  const rules = program
    ? [...tellRules(inForce(program)), ...tellLimits(program.cashierLimits)]
    : [];
  return (
    <>
      <StampCard
        design={design}
        stamps={followed?.stamps ?? 0}
        holderName={followed && (followed.name ?? shortId(followed.ref))}
        milestones={program?.milestones}
      />
      {rules.length > 0 && (
        <Panel title="Programa">
          <Rows label="Reglas">
            {rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </Rows>
        </Panel>
      )}
      <Panel title={`Plan ${plan}`} description={`Zona horaria: ${timeZone}`}>
        <Note>
          Huella: <code className={styles.hash}>{hash}</code>
        </Note>
      </Panel>
      {survey && (
        <Panel
          title={survey.isEnabled ? 'Encuesta activada' : 'Encuesta desactivada'}
          description={survey.question}
        >
          <Tally total={survey.total} options={survey.options} />
        </Panel>
      )}
    </>
  );
}
