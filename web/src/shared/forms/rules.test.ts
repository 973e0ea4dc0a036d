import { expect, test } from 'vitest';
import { checkEmail, checkNewPassword, checkOptionalEmail } from './rules';

test('a password needs six characters, however many code units they take', () => {
  const tooShort = 'La contraseña debe tener al menos 6 caracteres.';
  expect(checkNewPassword('12345')).toBe(tooShort);
  expect(checkNewPassword('🌮🌮🌮')).toBe(tooShort);
  expect(checkNewPassword('123456')).toBeUndefined();
});

test.each(['ana', 'ana@', 'ana@cafe', '@cafe.mx', 'ana luz@cafe.mx'])(
  '%s is no e-mail',
  (typed) => {
    expect(checkEmail(typed)).toBe('No es una dirección de email válida.');
  },
);

test('an e-mail may carry the space that a phone keyboard adds', () => {
  expect(checkEmail('ana+cafe@example.com ')).toBeUndefined();
});

test('only an optional e-mail may be blank', () => {
  expect(checkOptionalEmail(' ')).toBeUndefined();
  expect(checkEmail(' ')).toBe('El email es requerido.');
});
