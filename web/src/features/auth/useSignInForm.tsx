import { type ReactNode, useState } from 'react';
import { checkCode, SecondFactorField } from '@/shared/forms/SecondFactorField';
import { CALLED_OFF, type FormOptions, type FormState, useForm } from '@/shared/forms/useForm';
import type { Credentials } from './authStore';

type WithCode<Values> = Values & { secondFactor: string };

/** A form that ends in a sign-in. It gains `codeField` once the server asks for a second factor. */
export function useSignInForm<Values extends Credentials>({
  initial,
  validate,
  submit,
  onDone,
}: FormOptions<Values>): { form: FormState<WithCode<Values>>; codeField: ReactNode } {
  const [askedOf, setAskedOf] = useState<string>();
  // On a shared till the next person may type their own address, and have no second factor.
  const isAsked = ({ email }: Values): boolean => email === askedOf;

  const form = useForm<WithCode<Values>>({
    initial: { ...initial, secondFactor: '' },
    validate,
    async submit(values) {
      const secondFactor = isAsked(values) ? values.secondFactor : undefined;
      const missing = secondFactor === undefined ? undefined : checkCode(secondFactor);
      if (missing) return { message: missing, fields: { secondFactor: missing } };
      const result = await submit({ ...values, secondFactor });
      const isFirstAsked =
        result !== CALLED_OFF &&
        result?.problem?.code === 'second_factor_required' &&
        !secondFactor;
      if (!isFirstAsked) return result;
      setAskedOf(values.email);
      return CALLED_OFF;
    },
    onDone,
  });

  return {
    form,
    codeField: isAsked(form.values) && (
      <SecondFactorField autoFocus {...form.field('secondFactor')} />
    ),
  };
}
