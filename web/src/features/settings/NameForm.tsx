import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { confirmSession, useSessionStore } from '@/shared/session/sessionStore';
import { TextField } from '@/shared/ui/controls/Field';
import { useSettingsStore } from './settingsStore';

export function NameForm(): ReactNode {
  const saved = useSessionStore(({ membership }) => membership?.displayName ?? '');
  const changeName = useSettingsStore((state) => state.changeName);
  const form = useForm({
    draft: 'own name',
    initial: { name: saved },
    validate: ({ name }) => ({ name: checkRequired(name, 'Tu nombre es requerido.') }),
    async submit({ name }) {
      const failure = await changeName(name);
      // The answer is empty, and the field would show the old name until the session is read.
      if (!failure) await confirmSession();
      return failure;
    },
  });
  return (
    <Form form={form} submitLabel="Guardar Nombre">
      <TextField
        label="Nombre"
        autoComplete="name"
        autoCapitalize="words"
        maxLength={MAX_LENGTH.name}
        {...form.field('name')}
      />
    </Form>
  );
}
