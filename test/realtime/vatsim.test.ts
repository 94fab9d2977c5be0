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
  expect(errors).toEqual([
    'cut.json: this is not complete JSON',
    "old.json: this is not version 3 of VATSIM's data feed",
  ]);
  const stored = await observed(
    work,
    'select log::varchar from observations.log union all select flights::varchar from observations.flights',
  );
  expect(stored).toHaveLength(5);
  expect(String(stored)).not.toMatch(/7654321|Synthetic|OPR/);
});

/** The fields of a synthetic client in the older formats, in the order of the text format. */
const CLIENT = {
  ...{ callsign: 'SAS1', cid: '7654321', realname: 'Synthetic Member', clienttype: 'PILOT', frequency: null },
  ...{ latitude: 61, longitude: 11, altitude: 40000, groundspeed: 400, planned_aircraft: 'T/B738/L' },
  ...{ planned_tascruise: '450', planned_depairport: 'ENGM', planned_altitude: '40000', planned_destairport: 'ENBO' },
  ...{ server: 'EUROPE', protrevision: 100, rating: 1, transponder: 2200, facilitytype: 0, visualrange: 0 },
  ...{ planned_revision: '1', planned_flighttype: 'I', planned_deptime: '905', planned_actdeptime: '0' },
  ...{ planned_hrsenroute: '1', planned_minenroute: '5', planned_hrsfuel: '3', planned_minfuel: '0' },
  ...{ planned_altairport: 'ENEV', planned_remarks: 'OPR/Synthetic Member', planned_route: 'DCT' },
  ...{ planned_depairport_lat: 0, planned_depairport_lon: 0, planned_destairport_lat: 0, planned_destairport_lon: 0 },
  ...{ atis_message: null, time_last_atis_received: null, time_logon: '20260112215000' },
  ...{ heading: 10, qnh_i_hg: 29.92, qnh_mb: 1013 },
};
const CONTROLLER = { ...CLIENT, callsign: 'ENGM_TWR', clienttype: 'ATC', atis_message: 'Voice: on' };

const asText = (...clients) =>
  [
    ...['; A comment', ';', '!GENERAL:', 'VERSION = 8', 'UPDATE = 20260112223000', ';', '!CLIENTS:'],
    ...clients.map((client) => `${Object.values(client).join(':')}:`),
    ...[';', '!SERVERS:', '!PREFILE:', `${Object.values({ ...CLIENT, callsign: 'FILED' }).join(':')}:`, ''],
  ].join('\r\n');

test('the text format and the first JSON give the same rows, and nothing of a member', async () => {
  const clients = [{ ...CLIENT, time_logon: '2026-01-12T21:50:00.0000000Z' }, CONTROLLER];
  const forms = {
    'vatsim-data.txt': asText(CLIENT, CONTROLLER),
    'vatsim-data.json': JSON.stringify({ general: { version: 8, update: '20260112223000' }, clients }),
  };
  const logs = [];
  for (const [name, content] of Object.entries(forms)) {
    const work = folderOf();
    expect(await replayInto(work, { [name]: content, 'notes.txt': 'No response' })).toMatchObject({
      bad: 0,
      errors: [],
    });
    expect(await observed(work, FLIGHTS)).toEqual(['SAS1 ENGM ENBO B738 61']);
    logs.push(await observed(work, 'select log::varchar from observations.log order by number'));
  }
  expect(logs[1]).toEqual(logs[0]);
  expect(String(logs[0])).toMatch(/"deptime":"0905","enroute_time":"0105"/);
  expect(String(logs[0])).not.toMatch(/7654321|Synthetic|OPR/);
});

test('a colon in a name or remark stores neither, and a text that is cut short is refused', async () => {
  const work = folderOf();
  const result = await replayInto(work, {
    'colons.txt': asText({ ...CLIENT, planned_remarks: 'Name:Synthetic' }, { ...CLIENT, realname: 'A:Synthetic' }),
    'cut.txt': asText(CLIENT).split('!SERVERS')[0],
  });
  expect(result).toMatchObject({
    bad: 2,
    changes: 0,
    errors: ["cut.txt: this is not the whole of VATSIM's data file"],
  });
});
