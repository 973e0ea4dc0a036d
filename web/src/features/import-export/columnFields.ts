import type { ImportReport } from '@/shared/api/types';

export type ImportColumn = ImportReport['columns'][number];

/** The API tells of these apart, in `extraField`, because its list of fields cannot grow. */
const EXTRA_FIELDS = ['birthday', 'rewardsRedeemed', 'enrollmentDate'] as const;

type ExtraField = (typeof EXTRA_FIELDS)[number];

export type ImportField = NonNullable<ImportColumn['field']> | ExtraField;

/** What a column is read as, if anything. */
export function fieldOf({ field, extraField }: ImportColumn): ImportField | null {
  return field ?? (isExtra(extraField) ? extraField : null);
}

export function guessOf({ guessedField, guessedExtraField }: ImportColumn): ImportField | null {
  return guessedField ?? (isExtra(guessedExtraField) ? guessedExtraField : null);
}

export function readAs(column: ImportColumn, field: ImportField | null): ImportColumn {
  return isExtra(field)
    ? { ...column, field: null, extraField: field }
    : { ...column, field, extraField: null };
}

function isExtra(name: string | null): name is ExtraField {
  return EXTRA_FIELDS.some((extra) => extra === name);
}
