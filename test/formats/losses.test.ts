// @module-tag slow
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Database } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { lossesIn } from '../../formats/carried/losses.js';
import { exportTimetable, run } from '../../index.js';
import { ONE_FLIGHT } from '../support/feeds.js';
import { folderOf, unzip } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { insertsOf, timetableIn } from '../support/sql.js';

let database = null;
beforeAll(async () => {
  database = await Database.open({ cores: 1 });
  await database.run(`create schema target; ${timetableIn('target')} use target; ${readSql('timetable/views.sql')}`);
});
afterAll(() => database.close());

async function lossesOf(format, given) {
  await database.run(`begin; ${await insertsOf(database, given)}`);
  try {
    return await lossesIn(database, format);
  } finally {
    await database.run('rollback');
  }
}

const PAIR = '{"key":"k","value":"v"}';

test('GTFS: private codes and each key value are counted on every kind of object', async () => {
  const given = {
    lines: { id: 'L', private_code: '1', key_values: `[${PAIR}, ${PAIR}]` },
    stops: [{ id: 'a', private_code: '2', key_values: `[${PAIR}]` }, { id: 'b' }],
    stop_places: { id: 'S', private_code: '3', key_values: `[${PAIR}]` },
    journeys: { id: 'J', private_code: '4', key_values: `[${PAIR}]` },
  };
  expect(Object.entries(await lossesOf('gtfs', given))).toEqual([
    ['key values', 5],
    ['private codes', 4],
  ]);
});

test.each([
  { code: '2' },
  { name: 'Other' },
  { stop_place_id: 'S' },
  { latitude: 60 },
  { longitude: 10 },
  { platform_code: 'B' },
  { description: 'By a kiosk' },
  { url: 'https://example.org' },
  { wheelchair_access: 'true' },
  { zone_ids: '[Z]' },
])('GTFS: a later stop point at a quay is counted if it has %o and the first has not', async (detail) => {
  const stops = [
    { id: 'a', quay_id: 'NSR:Quay:1', name: 'First' },
    { id: 'b', quay_id: 'NSR:Quay:1', ...detail },
    // These lose nothing: one says the same as the first, one says nothing, and one is written under its own id.
    { id: 'c', quay_id: 'NSR:Quay:2', ...detail },
    { id: 'd', quay_id: 'NSR:Quay:2', ...detail },
    { id: 'e', quay_id: 'NSR:Quay:2' },
    { id: 'f', quay_id: 'A:Quay:f', ...detail, gtfs: '{"stop_id":"f"}' },
  ];
  expect(await lossesOf('gtfs', { dataset: { is_flights: false }, stops })).toEqual({
    'details of stop points that share a quay': 1,
  });
});

test('GTFS: a quay is lost for each stop whose stop_id, as it is written, does not name it', async () => {
  const stops = [
    // The first has an id from GTFS, and the second is written as the first.
    { id: 'A:Stop:1', quay_id: 'NSR:Quay:1', gtfs: '{"stop_id":"own"}' },
    { id: 'A:Stop:2', quay_id: 'NSR:Quay:1' },
    // Both are written as 3, which reads back as their quay.
    { id: 'A:Stop:3', quay_id: 'A:Quay:3' },
    { id: 'A:Stop:4', quay_id: 'A:Quay:3' },
  ];
  const losses = (some) => lossesOf('gtfs', { dataset: { is_flights: false }, stops: some });
  expect(await losses(stops.slice(0, 2))).toEqual({ 'quays of stops': 2 });
  expect(await losses(stops.slice(2))).toEqual({});
});

test('GTFS: what it has no column for is counted, and what it can hold is not', async () => {
  const given = {
    journeys: [
      { id: 'J', operator_id: 'O', description: 'Slow', wheelchair_access: 'partial' },
      { id: 'K', description: 'Fast', wheelchair_access: 'true' },
    ],
    stops: [
      { id: 'a', zone_ids: '[X, Y]', wheelchair_access: 'partial' },
      { id: 'b', zone_ids: '[X]', description: 'By a kiosk' },
    ],
    stop_places: { id: 'S', wheelchair_access: 'partial' },
    notices: { id: 'N', text: 'Book ahead' },
    dated_journey_ids: [{ id: 1 }, { id: 2 }],
    destinations: [
      { id: 'town', via_ids: '[port]' },
      { id: 'port', via_ids: '[]' },
    ],
    transfers: [
      { id: 1, longest_wait: 0 },
      { id: 2, priority: 1 },
      { id: 3, minimum_seconds: 60, is_guaranteed: true },
    ],
  };
  expect(await lossesOf('gtfs', given)).toEqual({
    'own operators of journeys': 1,
    'descriptions of journeys': 2,
    notices: 1,
    'ids of dated journeys': 2,
    'signs with vias': 1,
    'second tariff zones of stops': 1,
    'partial wheelchair access': 3,
    'waits and priorities of transfers': 2,
  });
});

test("GTFS: a line's mode is lost if none of its journeys has it", async () => {
  const given = {
    lines: ['L', 'M'].map((id) => ({ id, mode: 'bus' })),
    patterns: ['L', 'M'].map((id) => ({ id, line_id: id })),
    journeys: [{ pattern_id: 'L', mode: 'metro' }, { pattern_id: 'M', mode: 'metro' }, { pattern_id: 'M' }],
  };
  expect(await lossesOf('gtfs', given)).toEqual({ 'modes without a route type': 1 });
});

test.each(['netex', 'epip'])(
  '%s: a submode of a line or a journey that the profile lacks is counted',
  async (format) => {
    const given = { lines: { id: 'L', submode: 'postBus' }, journeys: { id: 'J', submode: 'night' } };
    expect(await lossesOf(format, given)).toEqual({ 'submodes that the profile lacks': 2 });
  },
);

test('no submode is lost if the profile has it, if it says nothing, or if the line keeps its route type', async () => {
  const given = {
    lines: { id: 'L', submode: 'postBus', gtfs: '{"route_type":"706"}' },
    journeys: ['localBus', 'nightBus', 'unknown', 'undefined', null].map((submode, id) => ({ id, submode })),
  };
  expect(await lossesOf('netex', given)).toEqual({});
});

test.each([
  ['with its own stops loses the details only of national quays without a position', true, 1],
  ['that leaves its stops to the register loses the details of every quay', false, 3],
])('a Nordic delivery %s', async (_, has_own_stops, total) => {
  const stops = `
    id | quay_id    | latitude | platform_code | wheelchair_access
    a  | NSR:Quay:1 |          | 1             | true
    b  | NSR:Quay:2 | 60       |               | false
    c  | ABC:Quay:3 |          | 3             |
    d  | NSR:Quay:4 |          |               |`;
  expect(await lossesOf('netex', { stops, dataset: { has_own_stops } })).toEqual({
    'platform codes and wheelchair access of quays that are left to the register': total,
  });
});

test('EPIP: blocks, dated ids and the details of journeys are counted', async () => {
  const given = {
    blocks: { id: 'B' },
    dated_journey_ids: [{ id: 1 }, { id: 2 }],
    journeys: `
      id | private_code | description | wheelchair_access
      J  | 1            | Slow        | true
      K  | 2            | Fast        |
      L  | 3            |             |`,
  };
  expect(await lossesOf('epip', given)).toEqual({
    blocks: 1,
    'ids of dated journeys': 2,
    'private codes of journeys': 3,
    'descriptions of journeys': 2,
    'wheelchair access of journeys': 1,
  });
});

test('EPIP: a transfer is carried if it is allowed, and between two places or two journeys, but not its terms', async () => {
  const transfers = `
    id | kind        | from_line_id | from_journey_id | to_journey_id | is_guaranteed | longest_wait | priority
    1  | recommended |              |                 |               | false         |              |
    2  | stay_seated |              | J               | K             | true          |              |
    3  | recommended |              | K               | J             |               | 60           |
    4  | recommended |              |                 |               |               |              | 1
    5  | forbidden   |              | J               | K             |               |              |
    6  | recommended | L            |                 |               |               |              |
    7  | recommended |              | J               |               |               |              |
    8  | recommended | L            |                 | K             |               |              |`;
  expect(await lossesOf('epip', { transfers })).toEqual({
    'transfers that are forbidden, or for a line or one journey': 4,
    'guarantees, waits and priorities of transfers': 3,
  });
});

const notCarriedBy = async (format, work) =>
  (await exportTimetable({ work, format, out: `${folderOf()}/out.zip` })).notCarried;

test('an EPIP export of the sample names the networks and the names of journeys that it leaves out', async () => {
  const work = folderOf();
  await run({ sample: true, work, to: 'journeys' });
  expect(await notCarriedBy('epip', work)).toEqual({ 'names of journeys': 50, networks: 4 });
  expect(await notCarriedBy('netex', work)).toEqual({});
});

test('a national quay is counted as lost in GTFS just when it is not the stop_id', async () => {
  const flights = await builtFrom(ONE_FLIGHT, { to: 'write' });
  expect(await notCarriedBy('gtfs', flights.work)).toMatchObject({ 'quays of stops': 2 });
  expect(await lossesOf('gtfs', { stops: { id: 'T:Stop:a', code: 'a', quay_id: 'NSR:Quay:1' } })).toEqual({});
});

test('what the import made up for a GTFS feed is not counted as lost on the way back', async () => {
  const { work } = await builtFrom(FEED, { to: 'import' });
  expect(await notCarriedBy('gtfs', work)).toEqual({});
});

test("a run's notCarried has what its delivery has no place for", async () => {
  const netex = await unzip((await builtFrom(FEED, { to: 'write' })).zip);
  const asTrolleyBus = (xml) => xml.replace('gtfs:route_type', 'type').replaceAll('Mode>bus<', 'Mode>trolleyBus<');
  const files = Object.fromEntries(Object.entries(netex).map(([name, xml]) => [name, asTrolleyBus(xml)]));
  expect((await runOn(files, { to: 'write' })).notCarried).toEqual({ 'modes that the profile lacks': 1 });
});
