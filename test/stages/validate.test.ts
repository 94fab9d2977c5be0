// @module-tag slow
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diff, validate } from '../../index.js';
import { publishDelivery } from '../../stages/publish/publish.js';
import { scheduled, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { exported, FEED, tablesOf } from '../support/gtfs.js';
import { testWith, XSD } from '../support/needs.js';
import { asRow, flights } from '../support/network.js';
import { callOn, runOn } from '../support/pipeline.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { line, swap } from '../validation/rules/edits.js';

const jsonOf = ({ report }) => JSON.parse(readFileSync(report.replace(/html$/, 'json'), 'utf8'));
const textOf = ({ report }) =>
  readFileSync(report, 'utf8')
    .replace(/<style>.*<.style>|<[^>]*>/gs, '')
    .replaceAll('&#39;', "'");

/** A train and a tram besides the bus. The station S has a quay for the train, and the stop B has both bus and tram. */
const MIXED = {
  ...FEED,
  'stops.txt': `${FEED['stops.txt']}R,Sentrum spor 1,60.0,10.001,0,S\nD,Dalen,60.5,10.0,,\n`,
  'routes.txt': `${FEED['routes.txt']}2,R2,Toget,2,\n3,T3,Trikken,0,\n`,
  'trips.txt': `${FEED['trips.txt']}2,week,train,Dalen,0\n3,week,tram,Sjøen,0\n`,
  'stop_times.txt': `${FEED['stop_times.txt']}train,8:00:00,8:00:00,R,1\ntrain,8:01:00,8:01:00,D,2\ntram,9:00:00,9:00:00,B,1\ntram,9:10:00,9:10:00,C,2\n`,
  'fare_rules.txt': 'fare_id\nA\n',
};

test.each([
  ['flights', TWO_LEGS, {}, 'entur'],
  ['GTFS', MIXED, {}, 'nordic'],
  ['GTFS, with the setting', MIXED, { profile: 'entur' }, 'entur'],
])('a run on %s gives the report that validate gives on its zip', async (_, input, set, profile) => {
  const run = await runOn(input, { set: { ...set, xsd: STAND_IN_XSD } });
  const again = await validate({ delivery: run.delivery, profile, settings: { xsd: STAND_IN_XSD } });
  expect(run.validation).toMatchObject({ profile, valid: !set.profile });
  // Only a run has the timetable, from which the stops that are cut off are found.
  expect({ ...again, notes: [] }).toEqual({ ...jsonOf(run), notes: [], cutOff: undefined });
});

testWith('xsd')('stop places of several modes pass the schema', async () => {
  expect((await runOn(MIXED, { set: { xsd: XSD } })).validation).toMatchObject({ valid: true });
});

test('a station gets a stop place for each mode, and is one station when it is read again', async () => {
  const feed = folderOf(MIXED);
  const { delivery } = await runOn(feed, { to: 'write' });
  const places = (await unzip(delivery))['_stops.xml'].split('<StopPlace ').slice(1);
  const outline = (xml) =>
    [...xml.matchAll(/(?:^id|Ref ref|Quay id)="\w+:\w+:([^"]*)|Modes?>(\w+)/g)]
      .map(([, id, mode]) => id ?? mode)
      .join(' ');
  expect(places.map(outline)).toEqual([
    'S',
    'S-for-bus S bus A',
    'S-for-rail S rail R',
    'at-B bus tram B',
    'at-C bus tram C',
    'at-D rail D',
  ]);
  expect((await diff({ old: feed, new: delivery })).isSame).toBe(true);
  const { stops } = await tablesOf(await exported((await runOn(delivery, { to: 'import' })).work, 'gtfs'));
  expect(
    new Set(stops.filter(({ stop_name }) => /^Sentrum /.test(stop_name)).map(({ parent_station }) => parent_station))
      .size,
  ).toBe(1);
});

test("a run's page names its input and its time, and says what was dropped or not carried over", async () => {
  const flown = textOf(await runOn('data/sample.xml'));
  expect(flown).toMatch(
    /Made from sample.xml \(Avinor's scheduled feed\), which is dated 20\d\d-\d\d-\d\d \d\d:\d\d UTC.*Dropped in all: [1-9]\d* rows/s,
  );
  const imported = await runOn(MIXED);
  expect(textOf(imported)).toMatch(
    /\(GTFS\), which does not say when it was made.*Left out in all: 0 journeys.*Not carried over: fare_rules/s,
  );
  expect(readFileSync(imported.report, 'utf8')).toMatch(/<text [^>]*>Dalen</);
  expect(textOf(imported)).not.toMatch(/departures/i);
});

test('a run honours accepted errors and another profile, and publish honours neither', async () => {
  const dump = scheduled(flights(30).map(asRow));
  const organisationRegister = fileOf('RUT:Authority:1', 'ids.txt');
  const accept = fileOf('rule,object,reason,expiry\nAUTHORITY_REF,*,Asked for,2999-01-01', 'accept.csv');
  for (const [set, kind] of [
    [{ organisationRegister, accept }, 'invalid'],
    [{ profile: 'schema' }, 'unchecked'],
  ]) {
    const run = await runOn(dump, { set: { ...set, xsd: STAND_IN_XSD } });
    expect([run.failure, run.validation.passed]).toEqual([undefined, true]);
    const refused = await publishDelivery(await callOn(run.work, { ...set, 'publish.folder': folderOf() })).catch(
      (error) => error,
    );
    expect(refused.refusals.map((refusal) => refusal.kind)).toEqual([kind]);
  }
});

test('a flag is read the same as a word and as a digit', async () => {
  const flagged = (yes, no) =>
    folderOf(
      line(swap('ScheduledStopPoint:B"/>', `$&<ForBoarding>${no}</ForBoarding><RequestStop>${yes}</RequestStop>`)),
    );
  expect((await diff({ old: flagged('true', 'false'), new: flagged('1', '0') })).isSame).toBe(true);
  expect((await diff({ old: flagged('true', 'false'), new: flagged('0', '0') })).isSame).toBe(false);
});
