import type { ReactNode } from 'react';
import type { Survey } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { countOf } from '@/shared/format/text';
import { Form } from '@/shared/forms/Form';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { useEditForm } from '@/shared/forms/useEditForm';
import { CALLED_OFF } from '@/shared/forms/useForm';
import { toast } from '@/shared/toasts/toastStore';
import { TextField } from '@/shared/ui/controls/Field';
import { Switch } from '@/shared/ui/controls/Switch';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Panel } from '@/shared/ui/layout/Panel';
import { type SurveyFields, useSurveyStore } from './surveyStore';

/** The fields that make a round what it is. */
const ROUND_FIELDS = ['question', 'option1', 'option2'] as const;

const LABELS = {
  isEnabled: 'Encuesta',
  bannerMessage: 'Mensaje del banner',
  question: 'Pregunta',
  option1: 'Opción 1',
  option2: 'Opción 2',
};

export function SurveyForm({ saved }: { saved: Versioned<Survey> }): ReactNode {
  const save = useSurveyStore((state) => state.save);
  const form = useEditForm<SurveyFields>({
    draft: 'survey',
    saved,
    etag: saved.etag,
    labels: LABELS,
    // A round that began with two equal options may still change its banner.
    validate: ({ option1, option2 }) => ({
      option2:
        (option1 !== saved.option1 || option2 !== saved.option2) &&
        option2.trim() &&
        option1.trim().localeCompare(option2.trim(), 'es', { sensitivity: 'accent' }) === 0
          ? 'Las dos opciones deben ser distintas.'
          : undefined,
    }),
    async check(_changes, values) {
      if (ROUND_FIELDS.every((name) => values[name].trim())) return undefined;
      toast.alert('La pregunta y ambas opciones son requeridas.');
      return CALLED_OFF;
    },
    save,
  });
  const { isEnabled } = form.values;
  const startsNewRound =
    saved.surveyId !== null &&
    ROUND_FIELDS.some((name) => form.values[name].trim() !== saved[name]);

  return (
    <Panel
      title="Tu encuesta"
      action={
        <Switch
          label="Encuesta"
          stateLabel={isEnabled ? 'Activada' : 'Desactivada'}
          isOn={isEnabled}
          onChange={(isOn) => form.change({ isEnabled: isOn })}
        />
      }
    >
      <Form form={form} submitLabel="Guardar Cambios">
        <TextField
          label="Mensaje del Banner"
          hint="Aparece junto a la tarjeta de quien aún no contesta."
          maxLength={MAX_LENGTH.sentence}
          {...form.field('bannerMessage')}
        />
        <TextField
          label="Pregunta"
          placeholder="¿Qué pan quieres que horneemos?"
          maxLength={MAX_LENGTH.sentence}
          {...form.field('question')}
        />
        <TextField
          label="Opción 1"
          placeholder="Conchas"
          maxLength={MAX_LENGTH.name}
          {...form.field('option1')}
        />
        <TextField
          label="Opción 2"
          placeholder="Orejas"
          maxLength={MAX_LENGTH.name}
          {...form.field('option2')}
        />
        {startsNewRound && <NewRoundWarning />}
        {isEnabled !== saved.isEnabled && (
          <Notice tone="info">
            Guarda los cambios para {isEnabled ? 'activarla' : 'desactivarla'}.
          </Notice>
        )}
      </Form>
    </Panel>
  );
}

function NewRoundWarning(): ReactNode {
  const total = useSurveyStore(({ results }) => results.value?.total);
  return (
    <Notice tone="alert">
      Al guardar empezará una encuesta nueva: los resultados vuelven a cero
      {total ? ` (llevas ${countOf(total, 'respuesta')})` : ''} y todos podrán votar y ganar su
      sello otra vez.
    </Notice>
  );
}
