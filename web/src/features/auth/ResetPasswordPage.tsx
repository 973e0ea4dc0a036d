import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { Form } from '@/shared/forms/Form';
import { NewPasswordFields } from '@/shared/forms/fields';
import { checkPasswordPair } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useFragment } from '@/shared/hooks/useFragment';
import { ButtonLink } from '@/shared/ui/Button';
import { Notice } from '@/shared/ui/Notice';
import { AuthCard } from './AuthCard';
import { useAuthStore } from './authStore';

export default function ResetPasswordPage(): ReactNode {
  const code = useFragment('codigo');
  const confirmReset = useAuthStore((state) => state.confirmReset);
  const [isDone, setIsDone] = useState(false);
  const form = useForm({
    initial: { password: '', confirmation: '' },
    validate: checkPasswordPair,
    async submit({ password }) {
      const failure = await confirmReset(code, password);
      setIsDone(!failure);
      return failure;
    },
  });

  if (isDone) {
    return (
      <AuthCard title="Contraseña actualizada">
        <Notice tone="success">Ya puedes entrar con tu nueva contraseña.</Notice>
        <ButtonLink to="/login" size="large" replace>
          Iniciar Sesión
        </ButtonLink>
      </AuthCard>
    );
  }
  return (
    <AuthCard
      title="Elige una nueva contraseña"
      footer={
        <>
          ¿Tu enlace ya no sirve? <Link to="/login">Pide otro</Link>
        </>
      }
    >
      {code ? (
        <Form form={form} submitLabel="Guardar Contraseña" isProminent>
          <NewPasswordFields label="Nueva Contraseña" field={form.field} />
        </Form>
      ) : (
        <Notice tone="error">
          Este enlace está incompleto. Ábrelo tal como llegó a tu correo.
        </Notice>
      )}
    </AuthCard>
  );
}
