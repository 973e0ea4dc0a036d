import type { CardSettings } from '@/shared/api/types';
import { checkRequired } from '@/shared/forms/rules';
import type { FieldErrors } from '@/shared/forms/useForm';
import { DEFAULT_STAMP, isStampIcon, type StampName } from '@/shared/stamp-card/stampIcons';

/** What the form edits. Pictures are saved on their own. */
export type CardFields = Omit<
  CardSettings,
  'uploadedLogoUrl' | 'uploadedStampUrl' | 'stampIcon'
> & { stampIcon: StampName };

export function fieldsOf(saved: CardSettings): CardFields {
  return { ...saved, stampIcon: isStampIcon(saved.stampIcon) ? saved.stampIcon : DEFAULT_STAMP };
}

export function isColor(typed: string): boolean {
  return /^#[0-9a-f]{6}$/i.test(typed);
}

export function isLogoUrl(typed: string): boolean {
  return /^https:\/\/[^\s/]+\S*$/i.test(typed.trim());
}

export function checkCard({ name, reward, color, logoUrl }: CardFields): FieldErrors<CardFields> {
  const isLogoValid = logoUrl.trim() === '' || isLogoUrl(logoUrl);
  return {
    name: checkRequired(name, 'El nombre del negocio es requerido.'),
    reward: checkRequired(reward, 'La recompensa es requerida.'),
    color: isColor(color) ? undefined : 'Escribe un color como #FEF3C7.',
    logoUrl: isLogoValid ? undefined : 'La dirección del logo debe empezar con https://',
  };
}
