import { expect, test } from 'vitest';
import { readStopRegister } from '../../../formats/reference/stop-register.js';
import { fileOf } from '../../support/files.js';

const STOPS = 'stop_id,stop_name,stop_lat,stop_lon,location_type\nQ1,"Bodø, ""S""",67.28,14.39,\nE1,Door,,,2\n';
const read = async (text) => [...(await readStopRegister(fileOf(text, 'stops.txt'))).values()];

test('a register in GTFS has the stops and stations, however a spreadsheet saved it', async () => {
  expect(await read(STOPS)).toMatchObject([{ id: 'Q1', name: 'Bodø, "S"', latitude: 67.28, longitude: 14.39 }]);
  expect(await read(`Stops\n\n${STOPS}\n`.replaceAll('\n', `${','.repeat(16_384)}\r\n`))).toEqual(await read(STOPS));
});

test('a stop without an id, or with a position that is no number, is refused with its line', async () => {
  await expect(read(STOPS.replace('Q1', ''))).rejects.toThrow('stops.txt:2: stop_id is empty');
  await expect(read(STOPS.replace('67.28', '#REF!'))).rejects.toThrow(/stops.txt:2: stop_lat must be .* not "#REF!"/);
});
