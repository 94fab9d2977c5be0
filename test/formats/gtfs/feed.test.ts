// @module-tag slow
import { expect, test } from 'vitest';
import { diff, query } from '../../../index.js';
import { scheduled } from '../../support/feeds.js';
import { fileOf, unzip } from '../../support/files.js';
import { exported, FEED, tablesOf } from '../../support/gtfs.js';
import { builtFrom, runOn } from '../../support/pipeline.js';

const imported = (changes, options) => runOn({ ...FEED, ...changes }, { to: 'import', ...options });
const edited = (file, from, to) => ({ [file]: FEED[file].replace(from, to) });
const backAgain = async (changes) => tablesOf(await exported((await imported(changes)).work, 'gtfs'));
const calls = ({ stop_times }, trip) =>
  stop_times
    .filter(({ trip_id }) => trip_id === trip)
    .map((call) => `${call.stop_id} ${call.arrival_time} ${call.departure_time}`);

test('flights have route type 1100, their number and airport codes, NeTEx ids, and times from noon minus 12 hours', async () => {
  const { work } = await runOn(scheduled('KL1 2026-03-29 OSL 00:30 TRD 01:30'), { to: 'journeys' });
  const feed = await tablesOf(await exported(work, 'gtfs'));
  expect(feed).toMatchObject({
    agency: [{ agency_name: 'KLM', agency_url: 'https://www.avinor.no', agency_timezone: 'Europe/Oslo' }],
    routes: [{ route_id: 'AVI:Line:KL_OSL-TRD', route_type: '1100' }],
    trips: [
      {
        trip_id: expect.stringMatching(/^AVI:ServiceJourney:KL1-01-/),
        trip_short_name: 'KL1',
        trip_headsign: 'Trondheim',
      },
    ],
    stops: [{ stop_code: 'OSL' }, { stop_code: 'TRD' }],
    stop_times: [{ departure_time: '25:30:00' }, { arrival_time: '26:30:00' }],
    calendar: [{ saturday: '1', sunday: '0', start_date: '20260328', end_date: '20260328' }],
  });
});

test('a feed comes back with its times, stations and calendar', async () => {
  const feed = await tablesOf(await exported((await builtFrom(FEED, { to: 'write' })).work, 'gtfs'));
  expect(calls(feed, 'out')).toEqual(['A 23:50:00 23:50:00', 'B 23:55:00 23:56:00', 'C 24:05:00 24:05:00']);
  expect(feed.stops.slice(0, 2)).toMatchObject([
    { stop_id: 'S', location_type: '1' },
    { stop_id: 'A', parent_station: 'S' },
  ]);
  expect(feed.routes).toMatchObject([{ route_id: '1', route_type: '3', route_color: '00AA00' }]);
  expect(feed.calendar).toMatchObject([
    { monday: '1', friday: '1', saturday: '0', start_date: '20260105', end_date: '20260130' },
  ]);
  expect(feed.calendar_dates.map(({ date, exception_type }) => `${date} ${exception_type}`)).toEqual([
    '20260117 1',
    '20260114 2',
  ]);
});

test('frequencies give a journey at each headway but none at the end time, and come back as they were', async () => {
  const run = await imported({
    'frequencies.txt': 'trip_id,start_time,end_time,headway_secs,exact_times\nback,08:00:00,09:00:00,1800,1\n',
  });
  expect(await run.query('select source_id from target.journeys order by all')).toEqual([
    'back-080000',
    'back-083000',
    'out',
  ]);
  const feed = await tablesOf(await exported(run.work, 'gtfs'));
  expect(feed.frequencies).toEqual([
    { trip_id: 'back', start_time: '08:00:00', end_time: '09:00:00', headway_secs: '1800', exact_times: '1' },
  ]);
  expect(calls(feed, 'back')).toEqual(['C 08:00:00 08:00:00', 'A 08:15:00 08:15:00']);
});

test('a stop without times gets them evenly, or by distance where that is given', async () => {
  const feed = await backAgain({
    'stop_times.txt': `trip_id,arrival_time,departure_time,stop_id,stop_sequence,shape_dist_traveled
out,23:50:00,23:50:00,A,1\nout,,,B,2\nout,24:05:00,24:05:00,C,3
back,23:50:00,23:50:00,C,1,0\nback,,,B,2,1\nback,24:05:00,24:05:00,A,3,5\n`,
  });
  expect([calls(feed, 'out')[1], calls(feed, 'back')[1]]).toEqual(['B 23:57:30 23:57:30', 'B 23:53:00 23:53:00']);
});

test('boarding rules, changing signs and every basic mode come back', async () => {
  const types = ['0', '1', '2', '3', '4', '5', '6', '7', '11', '12', '200', '1100', '1500'];
  const feed = await backAgain({
    'routes.txt': `route_id,route_short_name,route_type\n${types.map((type) => `${type},${type},${type}`).join('\n')}`,
    'trips.txt': `route_id,service_id,trip_id,trip_headsign\n${types.map((type) => `${type},week,t${type},Far`).join('\n')}`,
    'stop_times.txt': `trip_id,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type,stop_headsign\n${types.map((type) => `t${type},7:00,A,1\nt${type},7:05,B,2,1,3,Near\nt${type},7:15,C,3`).join('\n')}`,
  });
  expect(feed.routes.filter((route) => route.route_type !== route.route_short_name)).toEqual([]);
  expect(feed.stop_times[1]).toMatchObject({ pickup_type: '1', drop_off_type: '3', stop_headsign: 'Near' });
});

test('what is not carried over, and journeys that cannot be used, are counted', async () => {
  const run = await imported({
    'shapes.txt': 'shape_id\n1\n1\n\n',
    'levels.txt': 'level_id\n1\n',
    ...edited(
      'stop_times.txt',
      'back,7:15:00,7:15:00,A',
      'gone,7:00:00,,A,1\ngone,7:05:00,,B,2\nback,6:15:00,6:15:00,A',
    ),
    ...edited('routes.txt', /route_color/, 'route_sort_order'),
  });
  expect(run).toMatchObject({
    journeys: 1,
    leftOut: { times_run_backwards: 1 },
    notCarried: { 'shapes.txt': 2, 'levels.txt': 1, 'routes.route_sort_order': 1, 'stop times of unknown trips': 2 },
  });
  expect(run.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/shapes.txt:1: the header lacks.*The file is left out/),
    'Left out as times_run_backwards: 1 journey, such as back (trips.txt, data row 2). The time goes back at call 2.',
    expect.stringContaining('stop_times.trip_id has 2 broken references: "gone" (data row 5).'),
  ]);
});

test('among thousands of empty columns the filled ones are counted, and a file of only separators is absent', async () => {
  const padding = ','.repeat(16_000);
  const headings = Array.from({ length: 16_000 }, (_, column) => `,Column${column + 1}`).join('');
  const [header, first, ...rest] = FEED['routes.txt'].trim().split('\n');
  const run = await imported({
    'routes.txt': [header + headings, `${first}${padding}"a,\nb"`, ...rest.map((row) => row + padding)].join('\n'),
    'frequencies.txt': `${padding}\n`.repeat(3),
    'levels.txt': `level_id${padding}\n${padding}\n1${padding}\n`,
  });
  expect(run).toMatchObject({ journeys: 2, notCarried: { 'routes.column16000': 1, 'levels.txt': 1 } });
});

test('ids that NeTEx cannot have are respelt and stay distinct, and the settings outrank the feed', async () => {
  const odd = (text) => text.replace(/\bout\b/g, 'a b').replace(/\bback\b/g, 'a.b');
  const run = await imported(
    { 'trips.txt': odd(FEED['trips.txt']), 'stop_times.txt': odd(FEED['stop_times.txt']) },
    { to: 'write', set: { codespace: 'abc', timeZone: 'Europe/Berlin' } },
  );
  expect(
    new Set(
      await run.query("select id from target.journeys where regexp_full_match(id, 'ABC:ServiceJourney:a_b-\\w{8}')"),
    ).size,
  ).toBe(2);
  expect((await unzip(run.zip))['_ABC_shared_data.xml']).toContain('Europe/Berlin');
});

test.each([
  [
    'semicolons, decimal commas and Windows-1252',
    (text) => Buffer.from(text.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2'), 'latin1'),
  ],
  ['UTF-16 and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  [
    'a title, empty rows and a capitalised header',
    (text) => `Export\n\n${text.replace(/.*\n/, (header) => `${header.toUpperCase()}\n,\n`)}`,
  ],
  ['16,384 columns', (text) => text.replaceAll('\n', `${','.repeat(16_384)}\n`)],
  [
    'empty columns on both sides, and many empty rows around a title',
    (text) => {
      const empty = `${','.repeat(500)}\r\n`.repeat(400);
      return `${empty}Export\r\n${empty}${text.replace(/(.*)\n/g, `,,$1${','.repeat(500)}\r\n`)}${empty}`;
    },
  ],
  ['padding and dashed dates', (text) => text.replaceAll(',', ' , ').replace(/2026(\d\d)(\d\d)/g, '2026-$1-$2')],
])('a feed saved with %s gives the same delivery', async (_, save) => {
  const saved = Object.fromEntries(Object.entries(FEED).map(([name, text]) => [name, save(text)]));
  const clean = await builtFrom(FEED, { to: 'write' });
  expect(await unzip((await imported(saved, { to: 'write' })).zip)).toEqual(await unzip(clean.zip));
});

test.each([
  [edited('calendar.txt', '20260130', '01/02/2026'), /calendar.txt, data row 1: end_date must be a date/],
  [edited('stops.txt', 'Brua', 'Brua,a,b,c,d,e,f,g,h'), /stops.txt:4: Expected Number of Columns/],
  [
    { 'stops.txt': FEED['stops.txt'].replace('Brua', '"Brua').replaceAll('\n', `${','.repeat(99)}\n`) },
    /stops.txt:4: a quote is not closed/,
  ],
  [edited('trips.txt', ',Sjøen', ',"Sjøen'), /trips.txt:2: a quote is not closed/],
  [edited('stops.txt', 'Brua', '"Brua'), /stops.txt:4: a quote is not closed/],
  [{ 'stops.txt': Buffer.from(FEED['stops.txt'], 'utf16le') }, /stops.txt seems to be UTF-16/],
  [edited('routes.txt', 'route_type', 'type'), /routes.txt:1: the header lacks route_type/],
  [edited('agency.txt', 'Europe/Oslo', 'Oslo'), /unknown time zone "Oslo".*\n.*timeZone/],
])('a faulty feed is refused with its place (%#)', async (changes, message) => {
  expect((await imported(changes)).failure).toMatchObject({ status: 2, message: expect.stringMatching(message) });
});

test.each([
  [
    edited('stop_times.txt', '23:55:00', '11:55 PM'),
    'unreadable',
    'stop_times.txt, data row 2: arrival_time must be a time',
  ],
  [edited('stops.txt', '60.01', '600.1'), 'unreadable', 'stops.txt, data row 3: stop_lat must be a number from -90'],
  [
    { 'frequencies.txt': 'trip_id,start_time,end_time,headway_secs\nout,08:00:00,09:00:00,0' },
    'unreadable',
    'headway_secs must be a number from 1',
  ],
  [edited('trips.txt', /$/, '1,other,out,,\n'), 'ambiguous', 'trips.txt, data rows 1 and 3'],
  [edited('stop_times.txt', 'B,2', 'B,01'), 'repeated_stop_sequence', 'the stop_sequence 1'],
  [edited('trips.txt', 'week,out', 'weak,out'), 'unknown_days', 'service_id "weak"'],
])('one flaw costs only its trip, which is named with the place (%#)', async (changes, reason, detail) => {
  const run = await imported(changes);
  expect(run).toMatchObject({ journeys: 1, leftOut: { [reason]: 1 } });
  expect(run.warnings.filter(({ kind }) => kind !== 'unknown_reference')).toMatchObject([
    { message: expect.stringContaining(detail) },
  ]);
});

test('an identical row is one row, in any file', async () => {
  const doubled = Object.fromEntries(
    Object.entries(FEED).map(([name, text]) => [name, text + text.slice(text.indexOf('\n') + 1)]),
  );
  const [run, clean] = [await imported(doubled, { to: 'write' }), await builtFrom(FEED, { to: 'write' })];
  expect(await unzip(run.zip)).toEqual(await unzip(clean.zip));
  expect(run.warnings.map(({ kind }) => kind)).toEqual(Object.keys(FEED).map(() => 'repeated_rows'));
});

test('more than ten unusable trips stop the run if they are too large a share', async () => {
  const withBroken = (count) =>
    edited('trips.txt', /$/, Array.from({ length: count }, (_, at) => `1,week,x${at},,\n`).join(''));
  expect(await imported(withBroken(10))).toMatchObject({ journeys: 2, leftOut: { fewer_than_two_stops: 10 } });
  expect((await imported(withBroken(11))).failure.message).toMatch(
    /11 of the 13 journeys.*10% .maxUnusable.*such as x0/s,
  );
  expect(await imported(withBroken(11), { set: { maxUnusable: '90%' } })).toMatchObject({ journeys: 2 });
});

test('an export that needs coordinates says so, and takes them from a stop register', async () => {
  const { work } = await imported(edited('stops.txt', /60\.\d+,10\.0/g, ','));
  await expect(exported(work, 'gtfs')).rejects.toThrow(/none for 3 stops \(TOW:Quay:A.*\n.*--stops/);
  const quays = [...'ABC'].map(
    (id) =>
      `<Quay id="TOW:Quay:${id}"><Centroid><Location><Longitude>10.5</Longitude><Latitude>60.5</Latitude></Location></Centroid></Quay>`,
  );
  const stopRegister = fileOf(`<StopPlace id="TOW:StopPlace:B"><quays>${quays.join('')}</quays></StopPlace>`);
  expect((await tablesOf(await exported(work, 'gtfs', { set: { stopRegister } }))).stops).toContainEqual(
    expect.objectContaining({ stop_id: 'B', stop_lat: '60.5' }),
  );
});

test('a mode or submode that the Nordic profile lacks is read back from NeTEx, unless it was edited', async () => {
  const types = ['3', '5', '11', '101', '106', '706', '1700'];
  const rows = (row) => types.map(row).join('\n');
  const { work } = await imported({
    'routes.txt': `route_id,route_short_name,route_type\n${rows((type) => `${type},${type},${type}`)}`,
    'trips.txt': `route_id,service_id,trip_id\n${rows((type) => `${type},week,t${type}`)}`,
    'stop_times.txt': `trip_id,departure_time,stop_id,stop_sequence\n${rows((type) => `t${type},7:00,A,1\nt${type},7:05,B,2`)}`,
  });
  const netex = await unzip(await exported(work, 'netex'));
  const sql = "select concat_ws(' ', mode, submode) as mode from lines order by public_code::integer";
  async function readBack(edit) {
    const files = Object.fromEntries(Object.entries(netex).map(([name, xml]) => [name, edit(xml)]));
    const back = await runOn(files, { to: 'import' });
    return { work: back.work, modes: (await query({ work: back.work, sql })).map(({ mode }) => mode) };
  }

  const same = await readBack((xml) => xml);
  expect(same.modes).toEqual([
    'bus',
    'tram streetCableCar',
    'trolleyBus',
    'rail highSpeedRail',
    'rail regionalRail',
    'bus postBus',
    'unknown',
  ]);
  expect(await diff({ old: work, new: same.work })).toMatchObject({ isSame: true });
  const changed = await readBack((xml) =>
    xml.replaceAll('Mode>bus<', 'Mode>coach<').replace('>regionalRail<', '>local<'),
  );
  expect([changed.modes[2], changed.modes[4]]).toEqual(['coach', 'rail local']);
});
