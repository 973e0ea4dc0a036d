import type { ReactNode } from 'react';
import type { Program } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { countOf } from '@/shared/format/text';
import { Form } from '@/shared/forms/Form';
import { useEditForm } from '@/shared/forms/useEditForm';
import type { FormState } from '@/shared/forms/useForm';
import { useLoad } from '@/shared/hooks/useLoad';
import { tellLimits, tellWait } from '@/shared/programme/cashierLimits';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { SelectField } from '@/shared/ui/controls/Field';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Panel } from '@/shared/ui/layout/Panel';
import { type Limits, NO_LIMIT, useLimitsStore } from './limitsStore';

const LABELS: Record<keyof Limits, string> = {
  minutesBetweenVisits: 'Espera entre visitas',
  stampsPerDay: 'Sellos al día por tarjeta',
};

const USUAL_VALUES: Record<keyof Limits, number[]> = {
  minutesBetweenVisits: [1, 5, 10, 15, 30, 60, 120, 180, 240, 360, 720, 1440],
  stampsPerDay: [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100],
};

export function LimitsPanel(): ReactNode {
  const { program, loader } = useLimitsStore();
  const reload = useLoad(loader);
  return (
    <Panel
      title="Límites para cajeros"
      description="Lo que pase de un límite no se pierde: espera a que lo apruebes. Ni tú ni tus socios tienen límites."
    >
      <Loaded remote={program} errorMessage="No se pudieron cargar los límites." onRetry={reload}>
        {(loaded) => <LimitsForm program={loaded} />}
      </Loaded>
    </Panel>
  );
}

function LimitsForm({ program }: { program: Versioned<Program> }): ReactNode {
  const save = useLimitsStore((state) => state.save);
  const saved: Limits = {
    minutesBetweenVisits: program.cashierLimits?.minutesBetweenVisits ?? NO_LIMIT,
    stampsPerDay: program.cashierLimits?.stampsPerDay ?? NO_LIMIT,
  };
  const form = useEditForm({
    draft: 'cashier limits',
    saved,
    etag: program.etag,
    labels: LABELS,
    tell: tellLimit,
    save,
  });
  const sentences = tellLimits(form.values);
  const waiting = (
    <ButtonLink to="/app/pendientes" variant="secondary">
      Sellos por aprobar
    </ButtonLink>
  );
  return (
    <Form form={form} submitLabel="Guardar Límites" secondaryAction={waiting}>
      <LimitField name="minutesBetweenVisits" form={form} saved={saved} />
      <LimitField
        name="stampsPerDay"
        hint="Entre todos los cajeros, y antes del doble sello."
        form={form}
        saved={saved}
      />
      <Notice tone="info">
        {sentences.length === 0 && <p>Tus cajeros dan los sellos que hagan falta.</p>}
        {sentences.map((sentence) => (
          <p key={sentence}>{sentence}.</p>
        ))}
      </Notice>
    </Form>
  );
}

interface LimitFieldProps {
  name: keyof Limits;
  hint?: string;
  form: FormState<Limits>;
  saved: Limits;
}

function LimitField({ name, hint, form, saved }: LimitFieldProps): ReactNode {
  // The API takes any number, and one that was set there must stay selectable.
  const values = new Set([NO_LIMIT, ...USUAL_VALUES[name], saved[name], form.values[name]]);
  return (
    <SelectField
      label={LABELS[name]}
      hint={hint}
      value={form.values[name]}
      onChange={({ target }) => form.change({ [name]: Number(target.value) })}
    >
      {[...values]
        .sort((a, b) => a - b)
        .map((value) => (
          <option key={value} value={value}>
            {tellLimit(name, value)}
          </option>
        ))}
    </SelectField>
  );
}

function tellLimit(name: keyof Limits, value: number | undefined): string {
  if (!value) return 'Sin límite';
  return name === 'stampsPerDay' ? `Hasta ${countOf(value, 'sello')}` : tellWait(value);
}
