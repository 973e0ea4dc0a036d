import { ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BusinessSummary, Plan } from '@/shared/api/types';
import { formatAge } from '@/shared/format/age';
import { countOf, formatCount } from '@/shared/format/text';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { SelectField } from '@/shared/ui/controls/Field';
import { type Column, DataTable } from '@/shared/ui/data/DataTable';
import { Entry } from '@/shared/ui/data/Entry';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { useAdminStore } from './adminStore';
import styles from './BusinessTable.module.css';
import { PaidUntil } from './PaidUntil';

const PLANS: Plan[] = ['Gratis', 'Entrepreneur', 'Pro'];

const COLUMNS: Column<BusinessSummary>[] = [
  { header: 'Negocio', kind: 'block', cell: (row) => <BusinessName {...row} /> },
  {
    header: 'Email',
    kind: 'block',
    cell: ({ email }) => <Email address={email} />,
  },
  { header: 'Clientes', kind: 'figure', cell: (row) => formatCount(row.customerCount) },
  { header: 'Sellos Dados', kind: 'figure', cell: (row) => formatCount(row.totalStamps) },
  { header: 'Recompensas', kind: 'figure', cell: (row) => formatCount(row.totalRewards) },
  { header: 'Plan', kind: 'block', cell: (row) => <PlanSelector business={row} /> },
  { header: 'Acciones', kind: 'actions', cell: (row) => <BusinessActions business={row} /> },
];

export function BusinessTable({ businesses }: { businesses: BusinessSummary[] }): ReactNode {
  return (
    <DataTable caption="Negocios" columns={COLUMNS} rows={businesses} rowKey={({ id }) => id} />
  );
}

function BusinessName({ name, lastActivityAt }: BusinessSummary): ReactNode {
  return (
    <>
      <strong className={styles.name}>{name}</strong>{' '}
      <span className={styles.aside}>
        {lastActivityAt ? `Activo ${formatAge(lastActivityAt)}` : 'Sin actividad'}
      </span>
    </>
  );
}

/** A long address wraps before its @, not in the middle of a word. */
function Email({ address }: { address: string }): ReactNode {
  const at = address.lastIndexOf('@');
  return (
    <span className={styles.aside}>
      {address.slice(0, at)}
      <wbr />
      {address.slice(at)}
    </span>
  );
}

function PlanSelector({ business }: { business: BusinessSummary }): ReactNode {
  const changePlan = useAdminStore((state) => state.changePlan);
  const choice = useAdminStore((state) => state.choices[business.id]);
  return (
    <div className={styles.plan}>
      <SelectField
        label={`Plan de ${business.name}`}
        isLabelHidden
        value={choice?.plan ?? business.plan}
        onChange={(event) => changePlan(business, event.target.value as Plan)}
      >
        {PLANS.map((plan) => (
          <option key={plan}>{plan}</option>
        ))}
      </SelectField>
      {business.plan !== 'Gratis' && <PaidUntil business={business} />}
    </div>
  );
}

function BusinessActions({ business }: { business: BusinessSummary }): ReactNode {
  const remove = useAdminStore((state) => state.remove);
  const [isConfirming, setIsConfirming] = useState(false);
  return (
    <div className={styles.actions}>
      <ButtonLink
        to={`/admin/auditoria/${business.id}`}
        variant="quiet"
        icon={ScrollText}
        title="Auditar"
        aria-label={`Auditar ${business.name}`}
      />
      <Button variant="secondary" onClick={() => setIsConfirming(true)}>
        Eliminar
      </Button>
      {isConfirming && (
        <ConfirmDialog
          title="¿Eliminar Negocio?"
          confirmLabel="Sí, eliminar permanentemente"
          onConfirm={() => remove(business)}
          onClose={() => setIsConfirming(false)}
        >
          <p>
            Se eliminará <strong>{business.name}</strong> con todos sus datos: clientes, sellos y
            configuración. Esta acción no se puede deshacer.
          </p>
          <Entry title={business.email}>
            /view/{business.slug} · {countOf(business.customerCount, 'cliente')}
          </Entry>
        </ConfirmDialog>
      )}
    </div>
  );
}
