import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import type { Account } from '@/shared/session/account';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { TextField } from '@/shared/ui/controls/Field';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';
import { TradeField } from './TradeField';
import { TRADES, type Trade } from './trades';

export function NewBusinessPage({ account }: { account: Account }): ReactNode {
  const openBusiness = useAuthStore((state) => state.openBusiness);
  const navigate = useNavigate();
  const form = useForm<{ name: string; trade: Trade }>({
    draft: 'new business',
    initial: { name: '', trade: 'other' },
    validate: ({ name }) => ({ name: checkRequired(name, 'El nombre del negocio es requerido.') }),
    submit: openBusiness,
    onDone: () => navigate('/app', { replace: true }),
  });

  const { name, trade } = form.values;
  return (
    <AuthCard
      title={account.memberships.length > 0 ? 'Abre otro negocio' : 'Abre tu negocio'}
      description={`Tendrá su propia tarjeta, sus clientes y su plan. Entrarás con tu misma cuenta, ${account.user.email}.`}
      illustration={<StampCard design={{ ...TRADES[trade].card, name, logoUrl: '' }} stamps={3} />}
      footer={<Link to="/app">Volver sin abrirlo</Link>}
    >
      <Form form={form} submitLabel="Abrir Negocio" busyLabel="Abriendo..." isProminent>
        <TextField
          label="Nombre del Negocio"
          hint="Si es otro local con la misma tarjeta, mejor agrégalo como sucursal, en Ajustes."
          autoComplete="off"
          maxLength={MAX_LENGTH.name}
          {...form.field('name')}
        />
        <TradeField trade={trade} onChange={(chosen) => form.change({ trade: chosen })} />
      </Form>
    </AuthCard>
  );
}
