// @module-tag slow
import { expect, test } from 'vitest';
import { ONE_FLIGHT } from '../support/feeds.js';
import { fileOf } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { register } from '../support/network.js';
import { runOn } from '../support/pipeline.js';

const withRegister = (...quays) =>
  runOn(ONE_FLIGHT, { to: 'patterns', set: { stopRegister: fileOf(register(...quays)) } });
const QUAYS = 'select code, quay_id from target.stops order by code';

test("a quay's highest version counts, and its imported ids may be a list or blank", async () => {
  const run = await withRegister(
    [1, 10, 'RUT:Quay:7, AVI:Quay:BOO'],
    [1, 9, 'AVI:Quay:LKN'],
    [2, 1, 'AVI:Quay:LKN'],
    [3, 1, ''],
  );
  expect(await run.query(QUAYS)).toEqual(['BOO NSR:Quay:1', 'LKN NSR:Quay:2']);
});

test('an airport that the register lacks fails the run, though the airports table has a quay', async () => {
  expect((await withRegister([1, 1, 'AVI:Quay:BOO'])).failure?.message).toMatch(/^No quay is known for LKN,/);
});

test('of two quays that claim an airport, only the one in the airports table is taken', async () => {
  const others = [
    [1, 1, 'AVI:Quay:BOO'],
    [2, 1, 'AVI:Quay:LKN'],
  ];
  expect(await (await withRegister(...others, [1215, 1, 'AVI:Quay:LKN'])).query(QUAYS)).toContain('LKN NSR:Quay:1215');
  expect((await withRegister(...others, [3, 1, 'AVI:Quay:LKN'])).failure?.message).toMatch(/LKN.*exactly one quay/s);
});

testWith('material')("Entur's export gives the quays of data/airports.csv", async () => {
  const airports = async (set) =>
    (await runOn(ONE_FLIGHT, { to: 'load', set })).query('select iata, quay, stop_place from source.airports');
  expect(await airports({ stopRegister: material('data/stop-register/Airports_latest.zip') })).toEqual(
    await airports({}),
  );
});
