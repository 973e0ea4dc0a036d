import { expect, test } from 'vitest';
import { contrastRatio, initialOf, inkColorOf, isReadable, logoOf } from './design';
import { SAMPLE_CARDS } from './samples';

const card = SAMPLE_CARDS.cafe;

test('contrast runs from 1 to 21, in either order', () => {
  expect(contrastRatio('#777777', '#777777')).toBe(1);
  expect(contrastRatio('#000000', '#FFFFFF')).toBeCloseTo(21);
  expect(contrastRatio('#FFFFFF', '#FEF3C7')).toBeCloseTo(1.11, 2);
});

test('light text is readable on #767676 and not on the next lighter grey', () => {
  expect(isReadable({ ...card, textColorScheme: 'light', color: '#767676' })).toBe(true);
  expect(isReadable({ ...card, textColorScheme: 'light', color: '#777777' })).toBe(false);
});

test('a pale card is never stamped in its own colour', () => {
  expect(inkColorOf({ ...card, color: '#14532D' })).toBe('#14532D');
  expect(inkColorOf({ ...card, color: '#FEF3C7' })).toBe('#c70d5c');
});

test('an uploaded logo wins over a linked one', () => {
  const linked = { ...card, logoUrl: 'https://logos.test/luna.svg' };
  expect(logoOf({ ...linked, uploadedLogoUrl: '/logo' })).toBe('/logo');
  expect(logoOf({ ...linked, uploadedLogoUrl: null })).toBe(linked.logoUrl);
});

test("a card that drops our name wears the shop's initial", () => {
  expect(initialOf({ ...card, name: 'Ñam' })).toBe('L');
  expect(initialOf({ ...card, name: ' ñam', hidesLealtad: true })).toBe('Ñ');
  expect(initialOf({ ...card, name: '🌮 Tacos', hidesLealtad: true })).toBe('🌮');
});
