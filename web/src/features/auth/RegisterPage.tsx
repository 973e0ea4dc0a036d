import type { ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { EmailField, NewPasswordFields } from '@/shared/forms/fields';
import { checkEmail, checkPasswordPair, checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { TextField } from '@/shared/ui/controls/Field';
import { Note } from '@/shared/ui/layout/Layout';
import { AuthCard } from './AuthCard';
import { type Registration, useAuthStore } from './authStore';
import { TradeField } from './TradeField';
import { TRADES } from './trades';
import { useAccount } from './useAccount';

const BLANK: Registration & { confirmation: string } = {
  businessName: '',
  // With none, the card would promise its customers a placeholder.
  trade: 'other',
  email: '',
  password: '',
  confirmation: '',
};

export default function RegisterPage(): ReactNode {
  const register = useAuthStore((state) => state.register);
  const form = useForm({
    draft: 'registration',
    initial: BLANK,
    validate: (values) => ({
      businessName: checkRequired(values.businessName, 'El nombre del negocio es requerido.'),
      email: checkEmail(values.email),
      ...checkPasswordPair(values),
    }),
    submit: register,
  });
  if (useAccount()) return <Navigate to="/app" replace />;

  const { businessName: name, trade } = form.values;
  const design = { ...TRADES[trade].card, name, logoUrl: '' };
  return (
    <AuthCard
      title="Crea tu cuenta"
      description="Es gratis hasta 100 clientes y no pedimos tarjeta bancaria."
      illustration={<StampCard design={design} stamps={3} />}
      footer={
        <>
          ¿Ya tienes cuenta? <Link to="/login">Inicia sesión</Link>
        </>
      }
    >
      <Form form={form} submitLabel="Crear Cuenta" busyLabel="Creando..." isProminent>
        <TextField
          label="Nombre del Negocio"
          autoComplete="organization"
          maxLength={MAX_LENGTH.name}
          {...form.field('businessName')}
        />
        <TradeField trade={trade} onChange={(chosen) => form.change({ trade: chosen })} />
        <EmailField {...form.field('email')} />
        <NewPasswordFields field={form.field} />
      </Form>
      <Note>
        Al crear tu cuenta aceptas los <Link to="/terminos">términos y condiciones</Link>.
      </Note>
    </AuthCard>
  );
}
