import { parsePhone } from './phone';

/** The server's limits, in characters. */
export const MAX_LENGTH = { name: 120, sentence: 200, email: 254, password: 256, url: 2048 };

const MIN_PASSWORD_LENGTH = 6;
const EMAIL_SHAPE = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
const INVALID_EMAIL = 'No es una dirección de email válida.';

/** What is wrong with a field, if anything. */
export type FieldError = string | undefined;

export function checkRequired(value: string, message: string): FieldError {
  return value.trim() === '' ? message : undefined;
}

export function checkEmail(value: string, invalidMessage = INVALID_EMAIL): FieldError {
  if (value.trim() === '') return 'El email es requerido.';
  return EMAIL_SHAPE.test(value.trim()) ? undefined : invalidMessage;
}

export function checkOptionalEmail(value: string): FieldError {
  return value.trim() === '' ? undefined : checkEmail(value);
}

export function checkPhone(value: string): FieldError {
  if (value.trim() === '') return 'El número de teléfono es requerido.';
  return parsePhone(value)
    ? undefined
    : 'Por favor, ingresa un número de teléfono válido de 10 dígitos.';
}

export function checkPassword(value: string): FieldError {
  return value === '' ? 'La contraseña es requerida.' : undefined;
}

export function checkNewPassword(value: string): FieldError {
  const isShort = [...value].length < MIN_PASSWORD_LENGTH;
  return (
    checkPassword(value) ??
    (isShort ? 'La contraseña debe tener al menos 6 caracteres.' : undefined)
  );
}

/** The rules of a form that asks for a new password twice. */
export function checkPasswordPair({
  password,
  confirmation,
}: {
  password: string;
  confirmation: string;
}): Record<'password' | 'confirmation', FieldError> {
  return {
    password: checkNewPassword(password),
    confirmation: password === confirmation ? undefined : 'Las contraseñas no coinciden.',
  };
}

export interface Contact {
  name: string;
  phone: string;
  email: string;
}

export interface Enrolment extends Contact {
  acceptsPromotions: boolean;
}

/** The rules of a customer's details, wherever they are typed. */
export function checkContact(
  contact: Contact,
  nameMessage: string,
): Record<keyof Contact, FieldError> {
  return {
    name: checkRequired(contact.name, nameMessage),
    phone: checkPhone(contact.phone),
    email: checkOptionalEmail(contact.email),
  };
}
