import { expect, test } from 'vitest';
import { describeEvent } from './describeEvent';

test.each([
  [
    'CustomerDetailsChanged',
    { fields: ['name', 'phone'] },
    'Se actualizaron sus datos: nombre, teléfono',
  ],
  ['CustomerDeleted', { stamps: 1 }, 'Se eliminó su tarjeta, que tenía 1 sello'],
  ['MemberJoined', { role: 'cashier' }, 'Alguien se unió al equipo como cajero'],
  ['FromANewerServer', {}, 'FromANewerServer'],
  ['StampsAdded', null, 'StampsAdded'],
])('%s with %j reads "%s"', (type, data, sentence) => {
  expect(
    describeEvent({ type, at: '2026-03-05T12:00:00Z', data }, { clock: { utcOffsets: [] } })
      .sentence,
  ).toBe(sentence);
});
