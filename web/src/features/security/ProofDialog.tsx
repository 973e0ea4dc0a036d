import type { ReactNode } from 'react';
import { FormDialog } from '@/shared/forms/FormDialog';
import { PasswordField } from '@/shared/forms/fields';
import { checkPassword } from '@/shared/forms/rules';
import { checkCode, SecondFactorField } from '@/shared/forms/SecondFactorField';
import { useForm } from '@/shared/forms/useForm';
import type { Outcome } from '@/shared/writes/write';
import type { Proof } from './secondFactorStore';

export interface GuardedChange {
  title: string;
  explanation: string;
  submitLabel: string;
  submit: (proof: Proof) => Outcome;
}

interface ProofDialogProps {
  change: GuardedChange;
  needsCode: boolean;
  onClose: () => void;
}

/** Asks again who it is, since a sign-in may have been left open. */
export function ProofDialog({ change, needsCode, onClose }: ProofDialogProps): ReactNode {
  const { title, explanation, submitLabel, submit } = change;
  const form = useForm<Proof>({
    initial: { password: '', secondFactor: '' },
    validate: ({ password, secondFactor }) => ({
      password: checkPassword(password),
      secondFactor: needsCode ? checkCode(secondFactor) : undefined,
    }),
    submit,
    onDone: onClose,
  });
  return (
    <FormDialog title={title} form={form} submitLabel={submitLabel} onClose={onClose}>
      <p>{explanation}</p>
      <PasswordField label="Tu Contraseña" {...form.field('password')} />
      {needsCode && <SecondFactorField {...form.field('secondFactor')} />}
    </FormDialog>
  );
}
