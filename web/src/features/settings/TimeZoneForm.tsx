import type { ReactNode } from 'react';
import { formatMoment } from '@/shared/format/dates';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import { SelectField } from '@/shared/ui/Field';
import { useSettingsStore } from './settingsStore';

/** One zone for each set of clock rules in force in Mexico. */
const MEXICAN_ZONES: Record<string, string> = {
  'America/Mexico_City': 'Centro: CDMX y la mayor parte del país',
  'America/Cancun': 'Sureste: Quintana Roo',
  'America/Mazatlan': 'Pacífico: Sinaloa, Nayarit y Baja California Sur',
  'America/Hermosillo': 'Sonora',
  'America/Tijuana': 'Noroeste: Baja California',
  'America/Ciudad_Juarez': 'Frontera: Ciudad Juárez',
  'America/Matamoros': 'Frontera: Coahuila, Nuevo León y Tamaulipas',
};

export function TimeZoneForm({ saved }: { saved: string }): ReactNode {
  const changeBusiness = useSettingsStore((state) => state.changeBusiness);
  const form = useForm({
    initial: { timeZone: saved },
    submit: changeBusiness,
  });
  // The API takes any zone, and one that was set there must stay selectable.
  const zones = saved in MEXICAN_ZONES ? MEXICAN_ZONES : { ...MEXICAN_ZONES, [saved]: saved };

  return (
    <Form form={form} submitLabel="Guardar Cambios">
      <SelectField
        label="Zona Horaria"
        hint={`Ahora mismo: ${formatMoment(new Date().toISOString(), form.values.timeZone)}`}
        {...form.field('timeZone')}
      >
        {Object.entries(zones).map(([zone, name]) => (
          <option key={zone} value={zone}>
            {name}
          </option>
        ))}
      </SelectField>
    </Form>
  );
}
