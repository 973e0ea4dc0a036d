import type { ReactNode } from 'react';
import { TextField, type TextFieldProps } from '../ui/controls/Field';
import { MAX_LENGTH } from './rules';
import type { FieldBinding } from './useForm';

type Overrides = Partial<TextFieldProps>;

export function EmailField(props: Overrides): ReactNode {
  return (
    <TextField
      label="Email"
      type="email"
      autoComplete="email"
      autoCapitalize="none"
      maxLength={MAX_LENGTH.email}
      {...props}
    />
  );
}

export function PhoneField(props: Overrides): ReactNode {
  return <TextField label="Número de Teléfono" type="tel" placeholder="10 dígitos" {...props} />;
}

export function PasswordField(props: Overrides): ReactNode {
  return (
    <TextField
      label="Contraseña"
      type="password"
      autoComplete="current-password"
      maxLength={MAX_LENGTH.password}
      {...props}
    />
  );
}

interface NewPasswordFieldsProps {
  label?: string;
  field: (name: 'password' | 'confirmation') => FieldBinding;
}

export function NewPasswordFields({
  label = 'Contraseña',
  field,
}: NewPasswordFieldsProps): ReactNode {
  return (
    <>
      <PasswordField
        label={label}
        autoComplete="new-password"
        placeholder="Mínimo 6 caracteres"
        {...field('password')}
      />
      <PasswordField
        label="Confirmar Contraseña"
        autoComplete="new-password"
        {...field('confirmation')}
      />
    </>
  );
}

interface ContactFieldsProps {
  field: (name: 'name' | 'phone' | 'email') => FieldBinding;
  /** Lets the browser fill them in. Staff type other people's details, never their own. */
  isOwn?: boolean;
  autoFocus?: boolean;
}

export function ContactFields({ field, isOwn, autoFocus }: ContactFieldsProps): ReactNode {
  const suggest = (token: string): string => (isOwn ? token : 'off');
  return (
    <>
      <TextField
        label="Nombre Completo"
        autoComplete={suggest('name')}
        autoCapitalize="words"
        autoFocus={autoFocus}
        maxLength={MAX_LENGTH.name}
        {...field('name')}
      />
      <PhoneField autoComplete={suggest('tel-national')} {...field('phone')} />
      <EmailField label="Email (Opcional)" autoComplete={suggest('email')} {...field('email')} />
    </>
  );
}
