// @module-tag slow
import { expect, test } from 'vitest';
import { folderOf } from '../support/files.js';
import { observed, replayInto } from '../support/realtime.js';
import { pilot, vatsimAt } from '../support/vatsim.js';

const NORTH = 'ENGM ENBO';
const FLIGHTS = `
  select callsign, departure, arrival, aircraft, string_agg(latitude::integer, ' ' order by number) as track
  from observations.flights join observations.tracks on flight_id = id group by id, 1, 2, 3, 4 order by id`;

const NIGHT = [
  vatsimAt('22:00', pilot('SAS1', '21:50', undefined, 60, 0), pilot('WIF2', '21:00', NORTH, 60, 0), {
    callsign: 'BAD',
  }),
  vatsimAt('22:30', pilot('SAS1', '21:50', NORTH, 61, 400), pilot('WIF2', '21:00', NORTH, 62, 300)),
  // WIF2 has crashed, and starts over.
  vatsimAt('23:50', pilot('SAS1', '21:50', NORTH, 63, 450), pilot('WIF2', '23:40', NORTH, 60, 0)),
  vatsimAt('23:55'),
  // SAS1 has reconnected, and then diverts.
  vatsimAt('2026-01-13T00:10', pilot('SAS1', '23:59', NORTH, 65, 450)),
  vatsimAt('2026-01-13T00:20', pilot('SAS1', '23:59', 'ENGM ENEV', 66, 450)),
  vatsimAt('2026-01-13T00:50', pilot('SAS1', '23:59', 'ENGM ENEV', 68, 5)),
  vatsimAt('2026-01-13T01:30', pilot('SAS1', '23:59', 'ENEV ENGM', 68, 0)),
];

test('a flight goes on through a reconnection, midnight and a restart, and ends when another plan is flown', async () => {
  const [whole, stepwise] = [folderOf(), folderOf()];
  expect(await replayInto(whole, Object.assign({}, ...NIGHT), { chunk: 3 })).toMatchObject({ bad: 1, errors: [] });
  for (const response of NIGHT) await replayInto(stepwise, response);
  for (const work of [whole, stepwise])
    expect(await observed(work, FLIGHTS)).toEqual([
      'SAS1 ENGM ENEV B738 60 61 63 65 66 68',
      'SAS1 ENEV ENGM B738 68',
      'WIF2 ENGM ENBO B738 60 62',
      'WIF2 ENGM ENBO B738 60',
    ]);
});

test('nothing of a member is stored, not even from a response that is cut short', async () => {
  const work = folderOf();
  const cut = Object.values(NIGHT[1])[0].replace('"Synthetic Member"', 'Synthetic Member');
  const { errors } = await replayInto(work, {
    ...NIGHT[0],
    'cut.json': cut,
    'old.json': '{"general": {"version": 2}, "pilots": []}',
  });
  expect(errors).toEqual(['cut.json: this is not whole JSON', "old.json: this is not version 3 of VATSIM's data feed"]);
  const stored = await observed(
    work,
    'select log::varchar from observations.log union all select flights::varchar from observations.flights',
  );
  expect(stored).toHaveLength(5);
  expect(String(stored)).not.toMatch(/7654321|Synthetic|OPR/);
});
