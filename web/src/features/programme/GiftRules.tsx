import type { ReactNode } from 'react';
import { MAX_LENGTH } from '@/shared/forms/rules';
import { tellBirthday, tellWelcome } from '@/shared/programme/sentences';
import { TextField } from '@/shared/ui/controls/Field';
import { OFF } from './draft';
import { nameOrBlank, Rule, type RuleProps, Sentence } from './Rule';

export function WelcomeRule({ form }: RuleProps): ReactNode {
  return (
    <GiftRule
      form={form}
      name="welcomeGift"
      example="una galleta en la primera visita"
      label="Qué regalas de bienvenida"
      hint="Llega con su primer sello, no al registrarse. No es para quien ya tuvo sellos."
      tell={tellWelcome}
    />
  );
}

export function BirthdayRule({ form }: RuleProps): ReactNode {
  return (
    <GiftRule
      form={form}
      name="birthdayGift"
      example="una rebanada de pastel en su mes"
      label="Qué regalas de cumpleaños"
      hint="Vale todo ese mes. Es para quien ya te visitó y dio su fecha hace 30 días o más."
      tell={tellBirthday}
    />
  );
}

interface GiftRuleProps extends RuleProps {
  name: 'welcomeGift' | 'birthdayGift';
  example: string;
  label: string;
  hint: string;
  tell: (gift: string) => string;
}

function GiftRule({ form, name, example, label, hint, tell }: GiftRuleProps): ReactNode {
  const gift = form.values[name];
  return (
    <Rule
      name={name}
      example={example}
      isOn={gift !== OFF}
      onToggle={(isOn) => form.change({ [name]: isOn ? form.edits[name]?.from || '' : OFF })}
    >
      <Sentence>{tell(nameOrBlank(gift || ''))}</Sentence>
      <TextField
        label={label}
        hint={hint}
        autoComplete="off"
        maxLength={MAX_LENGTH.name}
        {...form.field(name)}
      />
    </Rule>
  );
}
