import { expect, test } from 'vitest';
import { isLocalAddress } from './isLocalAddress';

test.each([
  'localhost:8080',
  '127.0.0.1',
  '192.168.1.20',
  '172.31.0.1',
  '[::1]',
  '[fd00::2]',
  'caja.local',
  'laptop',
])('%s is local', (host) => {
  expect(isLocalAddress(`http://${host}/view/cafe`)).toBe(true);
});

test.each(['sellos.example.com', '172.32.0.1', '10.example.com', '[2001:db8::1]'])(
  '%s is not',
  (host) => {
    expect(isLocalAddress(`https://${host}/view/cafe`)).toBe(false);
  },
);
