import { expect, test } from 'vitest';
import { readReference } from '../../stages/load/reference.js';
import { fileOf } from '../support/files.js';
import { airportsWith, NEW_BOO, OLD_BOO, registerWith, stopPlace } from '../support/moves.js';
import { givenSettings } from '../support/pipeline.js';

const ALWAYS_BOO = OLD_BOO.replace('2026-01-12', '');

async function read(rows, stopPlaces, onNote) {
  const set = { airports: airportsWith(...rows), ...(stopPlaces && { stopRegister: registerWith(...stopPlaces) }) };
  return readReference((await givenSettings(set)).settings, onNote);
}

const periodsOf = async (...given) =>
  (await read(...given)).airport_periods.map(
    ({ site, quay = 'none', valid_from = '', valid_to = '' }) => `${site} ${quay} ${valid_from}..${valid_to}`,
  );

const MOVE = ['BOO NSR:Quay:2 ..2026-01-12', 'BOO-3 NSR:Quay:3 2026-01-13..'];

test('an airport that moves is one airport with two sites, in whichever order its rows are', async () => {
  expect(await periodsOf([NEW_BOO, OLD_BOO])).toEqual(MOVE);
  const { airports, airport_periods } = await read([NEW_BOO, OLD_BOO]);
  expect(airports).toMatchObject([{ iata: 'BOO', quay: 'NSR:Quay:2' }]);
  expect(airport_periods[1].starts_at).toBe('2026-01-12T23:00:00Z');
});

test('an airport that reopens at its quay has one site, and 9999-12-31 is no end', async () => {
  const reopened = OLD_BOO.replace(',2026-01-12', '1 mai 2026,9999-12-31');
  expect(await periodsOf([OLD_BOO, reopened])).toEqual([MOVE[0], 'BOO NSR:Quay:2 2026-05-01..9999-12-31']);
});

test.each([
  [NEW_BOO.replace('13.01', '12.01'), /csv:3: BOO is already listed at .*csv:2, and both rows are valid on 2026-01-12/],
  [NEW_BOO.replace('13.01.2026', ''), /csv:3: BOO is already listed at .*csv:2\. .* a later valid_from/],
  [`${NEW_BOO}2026-01-01`, /csv:3: valid_to \(2026-01-01\) is before valid_from \(2026-01-13\)/],
  [NEW_BOO.replace('13.01.2026', '01/02/2026'), /csv:3: valid_from must be a date/],
  [NEW_BOO.replace('airport,2', 'airport,1'), /csv:3: BOO has another hub_rank at .*csv:2/],
  [NEW_BOO.replace('Quay:3', 'Quay:2'), /csv:3: NSR:Quay:2 has another name at .*csv:2/],
  [OLD_BOO.replace('BOO', 'TRD'), /csv:3: NSR:Quay:2 is already listed at .*csv:2/],
])('the second row %s is refused', async (row, message) => {
  await expect(read([OLD_BOO, row])).rejects.toThrow(message);
});

test.each(['until', 'gyldig til', 'End date'])('dates under the heading "%s" are not ignored', async (heading) => {
  const table = `iata,short_name,name,kind,hub_rank,latitude,longitude,${heading}\nBOO,B,B,airport,2,67,14,2026-01-12`;
  const { settings } = await givenSettings({ airports: fileOf(table, 'airports.csv') });
  await expect(readReference(settings)).rejects.toThrow('Name it valid_to');
});

test.each([
  ['2026-01-12T23:59:59', '2026-01-13T00:00:00'],
  ['2026-01-13T00:00:00', '2026-01-13T00:00:00'],
  ['2026-01-12T22:59:59Z', '2026-01-12T23:00:00Z'],
  ['2026-01-13T03:00:00+01:00', '2026-01-13T03:00:00+01:00'],
])('a register that closes a quay at %s and opens another at %s has a move', async (to, from) => {
  const places = [stopPlace('BOO', 3, { from }), stopPlace('BOO', 2, { from: '2020-01-01T00:00:00', to })];
  expect(await periodsOf([ALWAYS_BOO], places)).toEqual(MOVE);
  expect((await read([ALWAYS_BOO], places)).airport_periods).toMatchObject([
    { name: 'Bodø lufthavn', latitude: 67.27 },
    { name: 'Place 3', latitude: 67.2 },
  ]);
});

test("a quay's FromDate counts if it is to come, and not if it is only the date of an edit", async () => {
  expect(await periodsOf([ALWAYS_BOO], [stopPlace('BOO', 2, { from: '2025-06-01T00:00:00' })])).toEqual([]);
  expect(await periodsOf([ALWAYS_BOO], [stopPlace('BOO', 2, { from: '2026-06-01T00:00:00' })])).toEqual([
    'BOO NSR:Quay:2 2026-06-01..',
  ]);
});

test('a quay is valid through all the versions of its stop place, and ends with the last', async () => {
  const last = stopPlace('BOO', 2, { version: 2, from: '2026-02-01T00:00:00', to: '2026-03-01T23:59:59' });
  const first = stopPlace('BOO', 2, { from: '2020-01-01T00:00:00' });
  expect(await periodsOf([ALWAYS_BOO], [last, first])).toEqual(['BOO NSR:Quay:2 ..2026-03-01']);
});

test("a register that lacks the table's move gives no quay after it", async () => {
  expect(await periodsOf([OLD_BOO, NEW_BOO], [stopPlace('BOO', 2)])).toEqual([
    MOVE[0],
    'BOO-20260113 none 2026-01-13..',
  ]);
});

test('a row that has another position and no quay does not get the old quay from the register', async () => {
  const rows = [OLD_BOO, NEW_BOO.replace('NSR:Quay:3', '')];
  expect(await periodsOf(rows, [stopPlace('BOO', 2)])).toEqual([MOVE[0], 'BOO-20260113 none 2026-01-13..']);
});

test("the table's move keeps the new site's name when the register forgets the old quay", async () => {
  const places = [stopPlace('BOO', 3, { from: '2026-01-13T00:00:00' })];
  expect(await periodsOf([OLD_BOO, NEW_BOO], places)).toEqual([MOVE[1]]);
});

test('a quay that opens beside one that does not close is told of, and the table decides', async () => {
  const places = [stopPlace('BOO', 2), stopPlace('BOO', 3, { from: '2026-01-13T00:00:00' })];
  const notes = [];
  expect(await periodsOf([OLD_BOO, NEW_BOO], places, (note) => notes.push(note))).toEqual(MOVE);
  expect(notes).toEqual([]);
  await read([ALWAYS_BOO], places, (note) => notes.push(note));
  expect(notes).toMatchObject([{ message: expect.stringContaining('opens NSR:Quay:3 for BOO on 2026-01-13') }]);
});
