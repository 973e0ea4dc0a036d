import { type ReactNode, useState } from 'react';
import { Button } from '../ui/controls/Button';
import { TextField, type TextFieldProps } from '../ui/controls/Field';
import { checkRequired, type FieldError } from './rules';
import type { FieldBinding } from './useForm';

type Props = FieldBinding & Pick<TextFieldProps, 'autoFocus'>;

export function checkCode(value: string): FieldError {
  return checkRequired(value, 'Escribe el código.');
}

export function AppCodeField(props: Props): ReactNode {
  return (
    <TextField
      label="Código de tu app"
      hint="Los 6 dígitos que muestra tu app de autenticación para Lealtad."
      inputMode="numeric"
      autoComplete="one-time-code"
      {...props}
    />
  );
}

/** The server takes either kind of code in one field, but a phone needs another keyboard for each. */
export function SecondFactorField(props: Props): ReactNode {
  const [chosen, setChosen] = useState<'app' | 'recovery'>();
  const isRecovery = chosen === 'recovery';

  function toggle(): void {
    props.onChange({ target: { value: '' } });
    setChosen(isRecovery ? 'app' : 'recovery');
  }

  return (
    <>
      {isRecovery ? (
        <TextField
          label="Código de recuperación"
          hint="Cada uno sirve una vez. Si también los perdiste, escríbele a quien opera este Lealtad."
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          {...props}
          autoFocus
        />
      ) : (
        <AppCodeField {...props} autoFocus={props.autoFocus || chosen === 'app'} />
      )}
      <Button variant="quiet" onClick={toggle}>
        {isRecovery ? 'Usar el código de mi app' : 'Usar un código de recuperación'}
      </Button>
    </>
  );
}
