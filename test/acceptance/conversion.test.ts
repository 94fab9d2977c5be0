import { readdirSync } from 'node:fs';
import computeStopovers from 'gtfs-utils/compute-stopovers.js';
import { expect } from 'vitest';
import { diff } from '../../index.js';
import { looseEndsInGtfs, looseEndsInNetex } from '../support/closure.js';
import { unzip } from '../support/files.js';
import { exported, sortedReader, tablesOf } from '../support/gtfs.js';
import { expectSameFeed, tripsOf } from '../support/gtfs-facts.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { reportOn } from '../support/validation.js';

const test = testWith('material', 'xsd');
const built = (input, set) => runOn(input, { set: { xsd: XSD, ...set } });
const gtfsOf = async (work, set) => tablesOf(await exported(work, 'gtfs', { set }));
const viaNetex = async ({ zip }) => gtfsOf((await runOn(zip, { to: 'import' })).work);

const DAYS = 'select distinct day(date) from target.dated_journeys order by all';
const days =
  (...numbers) =>
  async (run) =>
    expect(await run.query(DAYS)).toEqual(numbers.map(String));
const notes = (run) => run.warnings.map(({ message }) => message).join('\n');
const calls = ({ stop_times }) =>
  stop_times.map((call) => `${call.stop_id.split(':').at(-1)} ${call.departure_time.slice(0, 5)}`);
const columns = (rows, ...names) => rows.map((row) => names.map((name) => row[name]).join(' '));

/** What expected.txt says of each case. */
const CASES = {
  'gtfs-clock-wraps-at-midnight': async (run) => {
    expect(calls(await gtfsOf(run.work))).toEqual(['A 23:40', 'B 23:55', 'C 24:10']);
    expect(notes(run)).toContain('00:10:00 is read as 24:10:00');
  },
  'gtfs-extended-route-type': async (run) => {
    for (const { routes } of [await gtfsOf(run.work), await viaNetex(run)])
      expect(routes).toMatchObject([{ route_type: '714' }]);
  },
  'gtfs-inner-quotes': (run) => expect(run.failure.message).toMatch(/stops.txt:3: .*stray quotes/),
  'gtfs-nordic-quay-ids-respelt': async (run) => {
    expect((await unzip(run.zip))['_TST_shared_data.xml'].match(/(?<=QuayRef ref=")[^"]+/g)).toEqual([
      'NSR:Quay:9001',
      'NSR:Quay:9002',
    ]);
    expect(columns((await gtfsOf(run.work)).stops, 'stop_id')).toEqual(['NSR:Quay:9001', 'NSR:Quay:9002']);
  },
  'gtfs-placeholder-position': async (run) => {
    const stops = (await gtfsOf(run.work)).stops.filter(({ parent_station }) => parent_station);
    expect([run.datedJourneys, columns(stops, 'stop_id', 'stop_lat', 'stop_lon')]).toEqual([
      14,
      ['B 59.91 10.71', 'B2 59.91 10.71'],
    ]);
  },
  'gtfs-repeated-stop-sequence': (run) =>
    expect(run).toMatchObject({ datedJourneys: 7, leftOut: { repeated_stop_sequence: 1 } }),
  'gtfs-request-one-way': async (run) => {
    for (const { stop_times } of [await gtfsOf(run.work), await viaNetex(run)])
      expect(columns(stop_times.slice(1, 3), 'stop_id', 'pickup_type', 'drop_off_type')).toEqual(['B 0 3', 'C 2 0']);
  },
  'gtfs-round-trip-losses': async (run) => {
    for (const feed of [await gtfsOf(run.work), await viaNetex(run)])
      expect(feed).toMatchObject({
        shapes: [{ shape_id: 'P' }, {}, { shape_pt_lat: '60.04' }],
        transfers: [{ from_trip_id: 'T1', to_trip_id: 'T2', transfer_type: '4' }],
        trips: [{ block_id: 'K' }, { block_id: 'K' }],
        stops: [{ wheelchair_boarding: '1', platform_code: '2' }, { wheelchair_boarding: '2' }, {}],
      });
  },
  'gtfs-zip-with-trailing-bytes': (run) => expect(run.datedJourneys).toBe(7),
  'netex-calls': async (run) =>
    expect([run.datedJourneys, calls(await gtfsOf(run.work))]).toEqual([7, ['A 08:00', 'C 08:20']]),
  'netex-dangling-day-assignment': async (run) => {
    await days(1, 2, 4, 5, 6, 7)(run);
    expect(notes(run)).toContain('"Daily", which is read as TST:DayType:Daily');
  },
  'netex-empty-member': (run) =>
    expect([run.datedJourneys, notes(run)]).toEqual([
      7,
      expect.stringContaining('blocks.xml holds only an XML declaration'),
    ]),
  'netex-exclusion-by-operating-day': days(4, 5, 7, 8),
  'netex-exclusion-in-other-day-type': async (run) => {
    await days(4, 5, 7, 8, 9, 10)(run);
    expect(notes(run)).toMatch(/OpenTripPlanner .* has 6 dates, where it would read 7/);
  },
  'netex-flexible-called-no-headway': (run) =>
    expect(run.failure.message).toContain('no journey that runs (1 flexible)'),
  'netex-gml-pos': async (run) =>
    expect(columns((await gtfsOf(run.work)).stops.slice(3), 'stop_lat', 'stop_lon')).toEqual([
      '60 10',
      '60.02 10.02',
      '60.04 10.04',
    ]),
  'netex-journey-pattern-view': (run) => expect(run.datedJourneys).toBe(7),
  'netex-line-short-name': async (run) =>
    expect((await gtfsOf(run.work)).routes).toMatchObject([{ route_short_name: '17' }]),
  'netex-line-versions': async (run) =>
    expect(
      await run.query(`
        select split_part(journey_id, ':', 3), string_agg(day(date), '' order by date)
        from target.dated_journeys group by all order by all`),
    ).toEqual(['diverted 45', 'usual 1234567']),
  'netex-links-by-ends': async (run) =>
    expect(columns((await gtfsOf(run.work)).shapes, 'shape_pt_lat')).toEqual([
      '59.9',
      '59.902',
      '59.91',
      '59.912',
      '59.92',
    ]),
  'netex-named-condition': (run) => expect(run.datedJourneys).toBe(7),
  'netex-passthrough-untimed': async (run) => {
    const { stop_times } = await gtfsOf(run.work);
    const served = stop_times.filter((call) => call.pickup_type !== '1' || call.drop_off_type !== '1');
    expect([run.datedJourneys, calls({ stop_times: served })]).toEqual([7, ['A 08:00', 'C 08:20']]);
  },
  'netex-period-without-weekdays': (run) => expect(notes(run)).toMatch(/has 7 dates, where it would read none/),
  'netex-quay-of-call': async (run) => {
    const feed = await gtfsOf(run.work);
    expect(calls(feed)).toEqual(['A 09:00', 'B2 09:11', 'C 09:25']);
    expect(feed.stops.find(({ stop_id }) => stop_id.endsWith('B2'))).toMatchObject({ platform_code: '2' });
  },
  'netex-rail-replacement-bus': async (run) => {
    const trips = tripsOf(await gtfsOf(run.work));
    expect([...trips].map(([id, { type }]) => `${id} ${type}`)).toEqual([
      'TST:ServiceJourney:bus 714',
      'TST:ServiceJourney:train 2',
    ]);
  },
  'netex-rhythmical-template': async (run) => {
    const starts = calls(await gtfsOf(run.work)).filter((call) => call.startsWith('A'));
    expect([run.datedJourneys, starts]).toEqual([21, ['A 04:30', 'A 05:00', 'A 05:30']]);
  },
  'netex-run-times': async (run) =>
    expect([run.datedJourneys, calls(await gtfsOf(run.work))]).toEqual([7, ['A 08:00', 'C 08:20']]),
  'netex-same-pattern-id-in-two-files': async (run) =>
    expect(
      calls(await gtfsOf(run.work))
        .map(([stop]) => stop)
        .join(''),
    ).toBe('ABCDCB'),
  'netex-short-day-bits': async (run) => {
    await days(4, 8, 11, 15)(run);
    expect(notes(run)).toContain('bits are shorter');
  },
  'netex-sign-on-pattern': async (run) =>
    expect((await gtfsOf(run.work)).trips).toMatchObject([{ trip_headsign: 'Town centre' }]),
  'netex-stale-frame-with-calendar': (run) =>
    expect([run.datedJourneys, notes(run)]).toEqual([7, expect.stringContaining('their validity is ignored')]),
  'netex-template-journey': async (run) => {
    const starts = calls(await gtfsOf(run.work)).filter((call) => call.startsWith('A'));
    expect([run.datedJourneys, starts.slice(1)]).toEqual([35, ['A 08:00', 'A 08:20', 'A 08:40', 'A 09:00']]);
  },
  'netex-two-time-zones': async (run) => {
    const leaves = `
      select distinct journey_id[1:3], strftime(timezone('UTC', timezone(time_zone, date + to_seconds(departure))), '%H:%M')
      from target.dated_journeys join target.passing_times using (journey_id), target.dataset where position = 1 order by all`;
    for (const again of [run.zip, await exported(run.work, 'epip'), await exported(run.work, 'gtfs')])
      expect(await (await runOn(again, { to: 'import' })).query(leaves)).toEqual(['HEL 06:00', 'TST 07:00']);
    expect(await run.query(leaves)).toEqual(['HEL 06:00', 'TST 07:00']);
  },
  'netex-valid-between-ignored': days(4, 5),
};

/** The cases that give no delivery. */
const REFUSED = ['gtfs-inner-quotes', 'netex-flexible-called-no-headway'];

test('each known fault of conversion has a case here', () =>
  expect(readdirSync(material('faults/conversion')).sort()).toEqual(Object.keys(CASES).sort()));

for (const [name, check] of Object.entries(CASES))
  test(name, async () => {
    const folder = material('faults/conversion', name);
    const run = await built(`${folder}/${readdirSync(folder).find((file) => file.startsWith('in'))}`);
    if (!REFUSED.includes(name)) expect(run).toMatchObject({ failure: undefined, validation: { valid: true } });
    await check(run);
  });

const FEEDS = [
  'gtfs/berlin.zip',
  'gtfs/bullrunner.zip',
  'gtfs/caltrain-2016.zip',
  'gtfs/sound-transit.zip',
  'flytoget/gtfs.zip',
  'realtime/bart/gtfs.zip',
  'realtime/gtfs-rt-raba/gtfs.zip',
];

for (const name of FEEDS)
  test(`${name} goes to valid NeTEx, and from that back to the same GTFS`, async () => {
    const feed = material('data', name);
    const there = await built(feed);
    expect(there.validation).toMatchObject({ valid: true, schema: 'official' });
    const back = await runOn(there.zip, { to: 'import' });
    expect(back).toMatchObject({ notCarried: {}, warnings: [] });
    expect(Object.keys(back.notCarried)).toEqual([]);
    expectSameFeed(await tablesOf(feed), await gtfsOf(back.work));
    expect(await diff({ old: there.work, new: back.work })).toMatchObject({ isSame: true });
    // Its shapes are cut at the stops for a second time.
    expect(await diff({ old: there.work, new: await exported(back.work, 'gtfs') })).toMatchObject({ isSame: true });
  }, 600_000);

test("São Paulo's feed loads, though it repeats rows", async () => {
  expect(await runOn(material('data/gtfs/sao-paulo.zip'), { to: 'import' })).toMatchObject({
    datedJourneys: 35_801_882,
  });
}, 600_000);

test("Flytoget's delivery gives the trips of Entur's own GTFS, on the same stops", async () => {
  const entur = material('data/flytoget/gtfs.zip');
  const { work } = await built(material('data/flytoget/netex.zip'));
  const dated = (feed) =>
    new Map(
      [...tripsOf(feed)].map(([id, { route, type, dates, stops, times, signs }]) => [
        id,
        { route, type, dates, stops, times, signs },
      ]),
    );
  expect(dated(await gtfsOf(work, { stopRegister: entur }))).toEqual(dated(await tablesOf(entur)));
  expect(await diff({ old: entur, new: work })).toMatchObject({
    counts: { added: 0, removed: 0, retimed: 0, rerouted: 0 },
  });
});

test('the ids, private codes and key values of dated journeys come through', async () => {
  const [input, output] = [material('data/netex/vyg.zip'), (await built(material('data/netex/vyg.zip'))).zip];
  const found = async (zip, pattern) =>
    Object.values(await unzip(zip))
      .join()
      .match(pattern)
      .sort();
  for (const pattern of [/VYG:DatedServiceJourney:[^"]+/g, /<PrivateCode>.*/g, /<(Key|Value)>[^<]*[^<\s]/g])
    expect(await found(output, pattern)).toEqual(await found(input, pattern));
});

for (const [name, datedJourneys] of Object.entries({
  'germany.zip': 35_682,
  france: 1566,
  'ireland.xml': 6,
  'italy.xml': 27,
  'switzerland.xml': 1,
}))
  test(`${name} loads, and gtfs-utils finds its ${datedJourneys} dated journeys in our GTFS`, async () => {
    const run = await built(material('data/europe', name), { authorityUrl: 'https://example.org' });
    expect(run).toMatchObject({ datedJourneys, validation: { valid: true } });
    const [zip, epip] = [await exported(run.work, 'gtfs'), await exported(run.work, 'epip')];
    expect(await looseEndsInGtfs(zip)).toEqual([]);
    expect(
      (await reportOn(epip, { profile: 'epip', set: { xsd: XSD, epipXsd: material('xsd/epip') } })).findings,
    ).toEqual([]);
    for (const output of [epip, run.zip])
      expect(await diff({ old: run.work, new: output, summary: true })).toMatchObject({ isSame: true });
    expect(Object.values((await diff({ old: run.work, new: zip, summary: true })).counts)).toEqual([0, 0, 0, 0]);

    const feed = await tablesOf(zip);
    let [stopovers, total] = [0, 0];
    for await (const { departure } of computeStopovers(sortedReader(feed), feed.agency[0].agency_timezone)) {
      stopovers += 1;
      total += departure;
    }
    expect([`${stopovers} ${total}`]).toEqual(
      await run.query(`
        select count(*), sum(epoch(timezone(time_zone, date + interval 12 hour))::bigint - 43200 + coalesce(departure, arrival))
        from target.dated_journeys join target.passing_times using (journey_id), target.dataset`),
    );
  }, 600_000);

test("Norway's example has 1,092 dated journeys beside those of its template, which leaves three times a day", async () => {
  const run = await built(material('data/europe/norway-template.xml'));
  expect(run).toMatchObject({ leftOut: {}, validation: { valid: true } });
  expect(
    await run.query(`
      select if(contains(source_id, 'Template'), to_seconds(departure)::varchar, 'plain'), count(*)
      from target.dated_journeys join target.passing_times using (journey_id) join target.journeys on journeys.id = dated_journeys.journey_id
      where position = 1 group by all order by all`),
  ).toEqual(['04:30:00 259', '05:00:00 259', '05:30:00 259', 'plain 1092']);
});

test('the 2024 flights, Flytoget and Vy merge into one valid delivery', async () => {
  const run = await built(
    ['avinor/scheduled-2024-11', 'flytoget/netex.zip', 'netex/vyg.zip'].map((name) => material('data', name)),
  );
  expect(run).toMatchObject({ datedJourneys: 37_772 + 8367 + 375, validation: { valid: true, schema: 'official' } });
  expect(await run.query('select quay_id from target.stops group by all having count(distinct id[1:3]) > 1')).toEqual(
    [],
  );
  expect(await looseEndsInNetex(run.zip)).toEqual([]);
}, 600_000);
