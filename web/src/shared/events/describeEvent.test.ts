import { expect, test } from 'vitest';
import type { EventData } from '../api/types';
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
  ['constructor', {}, 'constructor'],
  ['StampsAdded', null, 'StampsAdded'],
  ['CustomerDetailsChanged', { fields: 7 }, 'CustomerDetailsChanged'],
  ['MemberJoined', { role: 'king' }, 'MemberJoined'],
  ['CardMergedIn', { stamps: 1, from: 7 }, 'CardMergedIn'],
])('%s with %j reads "%s"', (type, data, sentence) => {
  // What a server sends need not be in the union.
  const event = { type, data } as EventData;
  expect(
    describeEvent({ ...event, at: '2026-03-05T12:00:00Z' }, { clock: { utcOffsets: [] } }).sentence,
  ).toBe(sentence);
});
