import type { ReactNode } from 'react';
import type { Business } from '@/shared/api/types';
import type { Versioned } from '@/shared/api/versioned';
import { formatMoment } from '@/shared/format/dates';
import { Form } from '@/shared/forms/Form';
import { useEditForm } from '@/shared/forms/useEditForm';
import { SelectField } from '@/shared/ui/controls/Field';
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

export function TimeZoneForm({ business }: { business: Versioned<Business> }): ReactNode {
  const saved = business.timeZone;
  const changeBusiness = useSettingsStore((state) => state.changeBusiness);
  const form = useEditForm({
    draft: 'time zone',
    saved: { timeZone: saved },
    etag: business.etag,
    labels: { timeZone: 'Zona horaria' },
    wordings: MEXICAN_ZONES,
    save: changeBusiness,
  });
  // The API takes any zone, and one that was set there must stay selectable.
  const zones = saved in MEXICAN_ZONES ? MEXICAN_ZONES : { ...MEXICAN_ZONES, [saved]: saved };

  return (
    <Form form={form} submitLabel="Guardar Cambios">
      <SelectField
        label="Zona Horaria"
        hint={
          form.values.timeZone === saved
            ? `Ahora mismo: ${formatMoment(new Date().toISOString(), business)}`
            : 'Guarda los cambios para ver qué hora marca.'
        }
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
