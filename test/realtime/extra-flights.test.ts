// @module-tag slow
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRealTime } from '../../formats/live/read.js';
import { replay } from '../../realtime/replay.js';
import { openWatch } from '../../realtime/watch.js';
import { folderOf } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { callOn, runOn } from '../support/pipeline.js';
import { observed, replayInto, statesIn, streamsAfter } from '../support/realtime.js';
import { dumpAt, planned, saidAt } from '../support/stories.js';
import { boardOf, streaming } from '../support/streaming.js';

/** A timetable needs one flight. This one is a week later, so that the day itself is empty. */
const EMPTY = dumpAt('03:00', 'SK9 2026-01-19 OSL 06:00 BGO 07:00');

const NIGHTLY = `
  select date, journeys.public_code, line_id, lines.name, string_agg(concat_ws('>', stops.code, front_text), ' ' order by position)
  from target.chain_journeys join target.journeys on journeys.id = journey_id
  join target.patterns on patterns.id = pattern_id join target.lines on lines.id = line_id
  join target.pattern_stops using (pattern_id) join target.stops on stops.id = stop_id
  left join target.destinations on destinations.id = destination_id
  group by chain_id, date, journeys.public_code, line_id, lines.name`;

/** The extra journeys that have a time at each call, in the form of `NIGHTLY`. */
async function extraJourneys(work, responses) {
  const recorder = await openWatch(await callOn(work), { replay: work });
  const saved = Object.entries(responses).map(([name, text]) => ({ name, read: async () => Buffer.from(text) }));
  const { journeys } = await replay(saved, recorder)
    .then(() => recorder.tracker.follow())
    .finally(() => recorder.close());
  return journeys.known
    .filter(({ isExtra, calls }) => isExtra && calls.every(({ arrival, departure }) => arrival ?? departure))
    .map(({ date, code, lineId, lineName, calls }) =>
      [date, code, lineId, lineName, ...calls.map((call) => [call.code, call.sign].filter(Boolean).join('>'))].join(
        ' ',
      ),
    )
    .sort();
}

const nightlyJourneys = async (responses, options) =>
  (await observed((await runOn(responses, { to: 'journeys', ...options })).work, NIGHTLY)).sort();

const DAY = {
  // WF1 has a layover of three hours, WF2 is a round trip, WF3 lands as WF3A leaves, and SK4 leaves after midnight.
  ...saidAt(
    '06:00',
    'BOO',
    '1 WF1 D 08:00 SVJ LKN',
    '3 WF2 D 09:00 BOO RET',
    '4 WF2 A 10:10 BOO RET',
    '5 WF3 A 12:30 LKN',
    '6 WF3A D 13:00 SVJ',
  ),
  ...saidAt('06:00', 'LKN', '1 WF1 A 08:25 BOO', '2 WF1 D 11:25 SVJ', '5 WF3 D 12:00 BOO'),
  ...saidAt('06:00', 'SVJ', '2 WF1 A 11:45 BOO LKN', '6 WF3A A 13:30 BOO'),
  ...saidAt('06:00', 'RET', '3 WF2 A 09:25 BOO', '4 WF2 D 09:45 BOO'),
  ...saidAt('06:00', 'AES', '7 SK4 D 23:05 OSL', '8 SK5 D 12:00 OSL'),
  // SK5 would be too fast.
  ...saidAt('06:00', 'OSL', '7 SK4 A 23:55 AES', '8 SK5 A 12:05 AES'),
};

test('extra journeys have the chains, dates, lines and destinations that the nightly job gives', async () => {
  const extra = await extraJourneys(await planned(EMPTY), DAY);
  expect(extra).toEqual([
    '2026-01-12 WF1 AVI:Line:WF_BOO-LKN Bodø-Leknes BOO>Leknes LKN',
    '2026-01-12 WF1 AVI:Line:WF_LKN-SVJ Leknes-Svolvær LKN>Svolvær SVJ',
    '2026-01-12 WF2 AVI:Line:WF_BOO-BOO Bodø-Bodø BOO>Bodø RET>Bodø BOO',
    '2026-01-12 WF3 AVI:Line:WF_BOO-LKN Bodø-Leknes LKN>Bodø BOO',
    '2026-01-12 WF3 AVI:Line:WF_BOO-SVJ Bodø-Svolvær BOO>Svolvær SVJ',
    '2026-01-13 SK4 AVI:Line:SK_OSL-AES Oslo-Ålesund AES>Oslo OSL',
  ]);
  expect(extra).toEqual(await nightlyJourneys(DAY));
});

test('they follow the layover that the timetable was built with', async () => {
  const options = { set: { maxLayover: '4h' } };
  const extra = await extraJourneys((await runOn(EMPTY, { to: 'write', ...options })).work, DAY);
  expect(extra).toContain('2026-01-12 WF1 AVI:Line:WF_BOO-SVJ Bodø-Svolvær BOO>Svolvær LKN>Svolvær SVJ');
  expect(extra).toEqual(await nightlyJourneys(DAY, options));
});

testWith('material')('so do those of a real day of flights', async () => {
  const folder = folderOf();
  execFileSync(material('tools/to-status-feed'), [material('data/avinor/scheduled-2017-02.zip'), folder]);
  const ofOneDay = (text) =>
    text
      .replace(/<flight .*?<\/flight>/gs, (row) => (row.includes('<schedule_time>2017-02-17') ? row : ''))
      .replace(/lastUpdate="[^"]*"/, 'lastUpdate="2017-02-17T01:00:00Z"');
  const day = Object.fromEntries(
    readdirSync(folder).map((name) => [name, ofOneDay(readFileSync(join(folder, name), 'utf8'))]),
  );
  const nightly = await nightlyJourneys(day);
  expect(nightly.length).toBeGreaterThan(400);
  expect(await extraJourneys(await planned(EMPTY), day)).toEqual(nightly);
});

test('an extra flight has another id on each date, and keeps it when it is retimed or cancelled', async () => {
  const work = await planned(EMPTY);
  const ids = () => observed(work, 'select distinct journey_id from observations.events where is_extra order by 1');
  const said = (time, leaves, status = '') => {
    const [[name, today]] = Object.entries(saidAt(time, 'OSL', `1 SK4 D ${leaves} BGO${status}`));
    const tomorrow =
      '<flight uniqueID="2"><flight_id>SK4</flight_id><schedule_time>2026-01-13T10:00:00Z</schedule_time><arr_dep>D</arr_dep><airport>BGO</airport></flight>';
    return { [name]: today.replace('</flights>', `${tomorrow}</flights>`) };
  };
  for (const response of [said('06:00', '10:00'), said('07:00', '10:30'), said('08:00', '10:30', ' !C')]) {
    await replayInto(work, response);
    expect(await ids()).toEqual([12, 13].map((day) => `AVI:ServiceJourney:extra-SK4-OSL-1000-2026-01-${day}`));
  }
});

/** The boards of some airports after some responses, which must be the same with and without a timetable. */
async function boardsAfter(legs, airports, ...responses) {
  const boards = [];
  for (const dump of [dumpAt('03:00', ...legs), EMPTY]) {
    const { get, hear } = await streaming(await planned(dump), '2026-01-12T06:00Z');
    for (const response of responses) await hear('2026-01-12T08:00Z', response);
    const rows = await Promise.all(
      airports.map(async (code) => (await boardOf(get, code)).map((row) => `${code} ${row}`)),
    );
    boards.push(rows.flat());
  }
  expect(boards[1]).toEqual(boards[0]);
  return boards[0];
}

const FIRST_LEG = 'WF1 BOO 14:00 LKN 14:25';

test.each([
  ['abroad', 'AMS', 'Amsterdam', '15:00', []],
  ['to Torp', 'TRF', 'Sandefjord', '15:00', []],
  ['after a long stop', 'SVJ', 'Svolvær', '22:00', ['WF1 LKN 22:00 SVJ 22:20']],
])('a last leg %s is advertised only until it is cancelled', async (_, end, name, time, lastLeg) => {
  const listed = {
    ...saidAt('06:00', 'BOO', `1 WF1 D 14:00 ${end} LKN`),
    ...saidAt('06:00', 'LKN', '1 WF1 A 14:25 BOO', `2 WF1 D ${time} ${end}`),
  };
  const cancelled = saidAt('07:00', 'LKN', `2 WF1 D ${time} ${end} !C`);
  const legs = [FIRST_LEG, ...lastLeg];
  expect(await boardsAfter(legs, ['BOO'], listed)).toEqual([`BOO 15:00 WF1 ${name} via Leknes`]);
  expect(await boardsAfter(legs, ['BOO', 'LKN'], listed, cancelled)).toEqual([
    'BOO 15:00 WF1 Leknes',
    expect.stringContaining(`WF1 ${name} Cancelled`),
  ]);
});

test('a flight that the feed shortens no longer advertises its old destination', async () => {
  const listed = {
    ...saidAt('06:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'),
    ...saidAt('06:00', 'LKN', '1 WF1 A 14:25 BOO', '2 WF1 D 14:45 SVJ'),
    ...saidAt('06:00', 'SVJ', '2 WF1 A 15:05 BOO LKN'),
  };
  const shortened = { ...saidAt('07:00', 'BOO', '1 WF1 D 14:00 LKN'), ...saidAt('07:00', 'LKN', '1 WF1 A 14:25 BOO') };
  expect(await boardsAfter([FIRST_LEG, 'WF1 LKN 14:45 SVJ 15:05'], ['BOO'], listed, shortened)).toEqual([
    'BOO 15:00 WF1 Leknes',
  ]);
});

test('rows that the nightly job cannot use are still on the board, and in no stream', async () => {
  const { get, hear } = await streaming(await planned(EMPTY), '2026-01-12T06:00Z');
  const [[name, text]] = Object.entries(
    saidAt(
      '07:00',
      'OSL',
      '1 LNABC D 10:00 BGO',
      '2 LNXYZ D 10:00 BGO',
      '3 SK1 D 11:00 OSL',
      "4 SK2 D 12:00 X'Y",
      '5 SK3 D 13:00 BGO',
      '6 SK4 D 14:00 BGO',
    ),
  );
  const arrivals = saidAt('07:00', 'BGO', '6 SK4 A 13:55 OSL');
  await hear('2026-01-12T07:00Z', { [name]: text.replace(' uniqueID="5"', ''), ...arrivals });
  expect(await boardOf(get, 'OSL')).toEqual([
    '11:00 LNABC Bergen',
    '11:00 LNXYZ Bergen',
    '12:00 SK1 Oslo',
    '13:00 SK2 X&#39;Y',
    '14:00 SK3 Bergen',
    '15:00 SK4 Bergen',
  ]);
  expect(await (await get('/siri/et')).text()).not.toContain('<EstimatedVehicleJourney>');
});

test('a leg that Avinor takes off the route and stops listing is cancelled, with or without a timetable', async () => {
  const response = (time, airport, ...rows) => Object.values(saidAt(time, airport, ...rows))[0];
  // Only a row between two others can be known to be gone.
  const around = ['8 SK8 D 09:00 AMS', '9 SK9 D 20:00 AMS'];
  const polls = [
    [
      response('06:00', 'BOO', '1 WF1 D 14:00 SVJ LKN'),
      response('06:00', 'LKN', ...around, '1 WF1 A 14:25 BOO', '2 WF1 D 14:45 SVJ'),
      response('06:00', 'SVJ', ...around, '2 WF1 A 15:05 BOO LKN'),
    ],
    [
      response('07:00', 'BOO', '1 WF1 D 14:00 LKN'),
      response('07:00', 'LKN', ...around, '1 WF1 A 14:25 BOO'),
      response('07:00', 'SVJ', ...around),
    ],
  ];
  for (const dump of [dumpAt('03:00', FIRST_LEG, 'WF1 LKN 14:45 SVJ 15:05'), EMPTY]) {
    const work = await planned(dump);
    const recorder = await openWatch(await callOn(work), { replay: work });
    for (const poll of polls) {
      const read = await Promise.all(poll.map((text) => readRealTime(Buffer.from(text))));
      await recorder.append(
        read.map((each) => ({ ...each, feed: each.airport, isWhole: true })),
        () => ({}),
      );
    }
    await recorder.close();
    expect(await statesIn(work, "public_code = 'WF1'")).toEqual([
      'WF1 BOO departure 14:00',
      'WF1 LKN arrival 14:25',
      'WF1 LKN departure 14:45 cancelled',
      'WF1 SVJ arrival 15:05 cancelled',
    ]);
  }
});

test.each([
  ['keeps its id', []],
  ['is listed as cancelled', ['7 WF1 D 13:55 SVJ RET,LKN !C']],
])('a skipped stop gives no cancelled visit beside a real one, if the leg to it %s', async (_, oldDeparture) => {
  const id = oldDeparture.length > 0 ? 7 : 1;
  const said = {
    ...saidAt('07:00', 'BOO', '1 WF1 D 14:00 SVJ LKN', ...oldDeparture),
    ...saidAt('07:00', 'RET', `${id} WF1 A 14:25 BOO !C`, '2 WF1 D 14:45 SVJ LKN !C'),
    ...saidAt('07:00', 'LKN', '1 WF1 A 15:05 BOO', '2 WF1 A 15:05 BOO RET !C', '3 WF1 D 15:25 SVJ'),
    ...saidAt('07:00', 'SVJ', '3 WF1 A 15:45 BOO LKN'),
  };
  const { get, hear } = await streaming(await planned(EMPTY), '2026-01-12T06:00Z');
  await hear('2026-01-12T07:00Z', said);
  const statusesAt = async (code) =>
    [...(await (await get(`/siri/sm/${code}`)).text()).matchAll(/<(\w+)Status>(\w+)/g)].map(
      ([, way, status]) => `${code} ${way} ${status}`,
    );
  expect((await Promise.all(['BOO', 'RET', 'LKN'].map(statusesAt))).flat()).toEqual([
    'BOO Departure noReport',
    'RET Arrival cancelled',
    'RET Departure cancelled',
    'LKN Arrival noReport',
    'LKN Departure noReport',
  ]);
  expect(await boardOf(get, 'BOO')).toEqual(['15:00 WF1 Svolvær via Leknes']);
});

test.each(['13:55', '14:00'])('a skipped stop has its cancelled row if the old first leg left at %s', async (time) => {
  const said = {
    ...saidAt('07:00', 'BOO', '1 WF1 D 14:00 LKN', `7 WF1 D ${time} LKN RET !C`),
    ...saidAt('07:00', 'RET', '7 WF1 A 14:25 BOO !C', '2 WF1 D 14:45 LKN !C'),
    ...saidAt('07:00', 'LKN', '1 WF1 A 15:05 BOO', '2 WF1 A 15:05 BOO RET !C'),
  };
  expect(await boardsAfter(['WF1 BOO 14:00 RET 14:25', 'WF1 RET 14:45 LKN 15:05'], ['BOO', 'RET'], said)).toEqual([
    'BOO 15:00 WF1 Leknes',
    'RET 15:45 WF1 Leknes Cancelled',
  ]);
});

test('a user’s own SQL must be one query in real time too', async () => {
  const sqlFolder = folderOf({ 'legs.sql': 'from target.legs); delete from target.listings; (select 1' });
  const work = await planned(EMPTY);
  const recorder = await openWatch(await callOn(work, { sqlFolder }), { replay: work });
  const saved = Object.entries(DAY).map(([name, text]) => ({ name, read: async () => Buffer.from(text) }));
  await expect(replay(saved, recorder).finally(() => recorder.close())).rejects.toThrow(/legs\.sql.*Parser Error/);
});

test('an extra flight to an airport without planned flights is in SIRI, by its national quay, and not in GTFS', async () => {
  const said = { ...saidAt('07:00', 'OSL', '1 SK1 D 10:00 TRD'), ...saidAt('07:00', 'TRD', '1 SK1 A 11:00 OSL') };
  const { xml, updates } = await streamsAfter(await planned(EMPTY), said);
  expect(xml.match(/<StopPointRef>NSR:Quay:/g)).toHaveLength(2);
  expect(updates).toEqual([]);
});
