import type { ReactNode } from 'react';
import type { Failure } from '@/shared/api/failure';
import { Form } from '@/shared/forms/Form';
import { EmailField, PasswordField } from '@/shared/forms/fields';
import { checkEmail, checkPassword } from '@/shared/forms/rules';
import type { Credentials } from './authStore';
import { useSignInForm } from './useSignInForm';

export function SignInForm({
  signIn,
}: {
  signIn: (credentials: Credentials) => Promise<Failure | undefined>;
}): ReactNode {
  const { form, codeField } = useSignInForm({
    initial: { email: '', password: '' },
    validate: ({ email, password }) => ({
      email: checkEmail(email),
      password: checkPassword(password),
    }),
    submit: signIn,
  });
  return (
    <Form form={form} submitLabel="Iniciar Sesión" busyLabel="Entrando..." isProminent>
      <EmailField autoComplete="username" {...form.field('email')} />
      <PasswordField {...form.field('password')} />
      {codeField}
    </Form>
  );
}
