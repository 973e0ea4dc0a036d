import type { ReactNode } from 'react';
import { checkRequired, MAX_LENGTH } from '@/shared/forms/rules';
import type { FieldErrors, FormState } from '@/shared/forms/useForm';
import { nameOfFeedType } from '@/shared/integrations/feedTypes';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { Choice } from '@/shared/ui/controls/Choice';
import { TextField } from '@/shared/ui/controls/Field';
import { Entry } from '@/shared/ui/data/Entry';
import { Notice } from '@/shared/ui/feedback/Notice';
import { ALL_TYPES, choiceOf, OFFERED_TYPES, typesIn } from './typeChoice';
import type { WebhookDetails } from './webhooksStore';

const SCOPES = [
  { value: 'all', label: 'Todos' },
  { value: 'some', label: 'Solo algunos' },
] as const;

export function WebhookFields({ form }: { form: FormState<WebhookDetails> }): ReactNode {
  const chosen: string[] | null = typesIn(form.values.types);
  const { error } = form.field('types');

  function choose(type: string, isChosen: boolean): void {
    const others = chosen?.filter((each) => each !== type) ?? [];
    form.change({ types: choiceOf(isChosen ? [...others, type] : others) });
  }

  return (
    <>
      <TextField
        label="Dirección"
        type="url"
        placeholder="https://"
        hint="Te la da el sistema que recibirá los eventos."
        autoComplete="off"
        maxLength={MAX_LENGTH.url}
        {...form.field('url')}
      />
      <Choice
        legend="Qué eventos recibe"
        options={SCOPES}
        value={chosen ? 'some' : 'all'}
        onChange={(scope) => form.change({ types: scope === 'all' ? ALL_TYPES : '' })}
      />
      {chosen && (
        <fieldset aria-label="Eventos">
          {OFFERED_TYPES.map((type) => (
            <Checkbox
              key={type}
              isChecked={chosen.includes(type)}
              onChange={(isChosen) => choose(type, isChosen)}
            >
              <Entry title={nameOfFeedType(type)}>
                <code>{type}</code>
              </Entry>
            </Checkbox>
          ))}
        </fieldset>
      )}
      {error && <Notice tone="error">{error}</Notice>}
    </>
  );
}

/** Which addresses are allowed is the server's to say, since its operator decides. */
export function checkWebhook({ url, types }: WebhookDetails): FieldErrors<WebhookDetails> {
  return {
    url: checkRequired(url, 'La dirección es requerida.'),
    types: checkRequired(types, 'Elige al menos un evento.'),
  };
}
