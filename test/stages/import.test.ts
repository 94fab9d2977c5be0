// @module-tag slow
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diff } from '../../index.js';
import { command } from '../support/cli.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { exported, FEED, tablesOf } from '../support/gtfs.js';
import { material, testWith, XSD } from '../support/needs.js';
import { delivery, journey, NETWORK, ON_MONDAY, object, passingTimes, ref, tag } from '../support/netex.js';
import { builtFrom, runOn } from '../support/pipeline.js';

const TIMES = passingTimes('08:00', '08:10', '08:20');
const explained = async (work, ...args) => command(['explain', ...args, '--work', work]);
const messages = ({ warnings }) => warnings.map(({ message }) => message);

test('explain follows a trip or a line from its row to its file, and says why it does not run on a date', async () => {
  const { work } = await builtFrom(FEED, { to: 'write' });
  expect((await explained(work, 'OUT', '--date', '2026-01-14')).stdout).toBe(
    `Journey out of line 1 (trips.txt, data row 1)
  In the delivery as TOW:ServiceJourney:out, in TOW_1.xml
    Sentrum A 23:50 → Brua 23:56 → Sjøen 24:05
    20 days: 2026-01-05..2026-01-13 Mon Tue Wed Thu Fri, 2026-01-15..2026-01-23 Mon Tue Wed Thu Fri Sat, 2026-01-26..2026-01-30
  It does not run on 2026-01-14: calendar_dates.txt, data row 1 removes that date from the service week.
`,
  );
  expect((await explained(work, '1', '--json')).json().lines).toMatchObject([
    { place: 'routes.txt, data row 1', file: 'TOW_1.xml', journeys: 2 },
  ]);
  expect(await explained(work, 'bakc')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean back?'),
  });
});

test('a fix may update, delete and add rows of a feed, which stays as loaded', async () => {
  const fixes = fileOf(
    `update gtfs_stop_times set arrival_time = '7:20:00', departure_time = '7:20:00' where trip_id = 'back' and stop_id = 'A';
    delete from gtfs_calendar_dates;
    insert into gtfs_trips (route_id, service_id, trip_id) values ('1', 'week', 'extra');
    insert into gtfs_stop_times by name select * exclude (row_number) replace ('extra' as trip_id) from gtfs_stop_times where trip_id = 'out'`,
    'mend.sql',
  );
  const run = await runOn(FEED, { to: 'import', set: { fixes } });
  expect(run).toMatchObject({ journeys: 3, datedJourneys: 60, fixes: [{ fix: 'mend.sql', rows: 7 }] });
  expect(messages(run)).toEqual([
    expect.stringMatching(/^The fix mend.sql changed 7 rows of gtfs_calendar_dates, gtfs_stop_times/),
  ]);
  expect(await run.query('select count(*) from source.gtfs_trips')).toEqual(['2']);
  expect((await explained(run.work, 'back')).stdout).toMatch(
    /Sentrum A 07:20.*Fixed by mend.sql: a row of gtfs_stop_times, arrival_time 7:15:00 → 7:20:00/s,
  );
  expect(await runOn(undefined, { work: run.work, to: 'import' })).toMatchObject({ ran: ['import'], journeys: 2 });
});

test('a fix edits NeTEx too, and one that is faulty is named', async () => {
  const input = delivery([NETWORK, journey('J', TIMES), journey('K', ON_MONDAY, TIMES)]);
  const withFix = (sql, work) => runOn(input, { to: 'import', work, set: { fixes: fileOf(sql, 'mend.sql') } });
  const { work, journeys, query } = await withFix("update netex_journeys set day_type_ids = ['monday'] where id = 'J'");
  expect(journeys).toBe(2);
  expect(await query('select change from target.source_fixes')).toEqual(['day_type_ids [] → ["monday"]']);
  expect((await explained(work, 'J', '--date', '2026-02-02')).stdout).toMatch(
    /\.xml:\d+.*It runs on 2026-02-02.*Fixed by mend.sql/s,
  );
  for (const [sql, message] of [
    ['delete from gtfs_trips', /mend.sql:1: .*gtfs_trips does not exist/],
    ['alter table netex_journeys drop id', /not change the table itself/],
    ["update netex_journeys set name = (from read_text('a'))", /mend.sql.*disabled/],
  ])
    expect((await withFix(sql, work)).failure).toMatchObject({ status: 2, message: expect.stringMatching(message) });
});

test('quays are proposed by distance and name, and the saved table puts the stops there', async () => {
  const quay = (id, latitude) =>
    object('Quay', `NSR:Quay:${id}`, tag('Centroid', tag('Location', tag('Longitude', 10), tag('Latitude', latitude))));
  const place = (id, name, ...quays) =>
    object('StopPlace', `NSR:StopPlace:${id}`, tag('Name', name), tag('TransportMode', 'bus'), tag('quays', ...quays));
  const stopRegister = fileOf(
    delivery([
      place(1, 'Brua', quay(1, 60.0108)),
      place(2, 'Bakken', quay(2, 60.0105)),
      place(3, 'Sjøen', quay(3, 60.0401), quay(4, 60.0399)),
    ]),
  );
  const first = await runOn(FEED, { to: 'import', set: { stopRegister } });
  expect(messages(first)).toEqual([expect.stringContaining('does not have 3 stops, and a quay is proposed for 1')]);
  const quays = join(folderOf(), 'quays.csv');
  await command(['sql', 'from target.proposed_quays', '--out', quays, '--work', first.work]);

  const run = await runOn(undefined, { work: first.work, set: { stopRegister, quays } });
  expect(run).toMatchObject({ validation: { errors: 0 } });
  expect((await unzip(run.zip))['_TOW_shared_data.xml'].match(/(?<=QuayRef ref=")[^"]+/g)).toEqual([
    'TOW:Quay:A',
    'NSR:Quay:1',
    'TOW:Quay:C',
  ]);
  expect((await tablesOf(await exported(run.work, 'gtfs'))).stops).toContainEqual(
    expect.objectContaining({ stop_id: 'B', stop_lat: '60.0108' }),
  );
  const wrong = await runOn(FEED, {
    to: 'import',
    set: { stopRegister, quays: fileOf('Stop ID;quay_id\nB;nsr:quay:9', 'q.csv') },
  });
  expect(wrong.failure.message).toMatch(/q.csv:2: the stop register has no NSR:Quay:9/);
});

testWith('material', 'xsd')(
  'notices, blocks, transfers, links and codes come through each profile that has a place for them',
  async () => {
    const noticed = (id) => tag('NoticeAssignment', ref('Notice', 'N'), ref('NoticedObject', id));
    const input = delivery([
      NETWORK,
      journey(
        'J',
        ON_MONDAY,
        tag('keyList', tag('KeyValue', tag('Key', 'a&amp;b'), tag('Value', '&lt;1>'))),
        tag('PrivateCode', 7),
        tag('Description', 'Express'),
        TIMES,
      ),
      journey('K', passingTimes('08:20', '08:30', '08:40')),
      object('OperatingDay', 'day', tag('CalendarDate', '2026-02-02')),
      object(
        'DatedServiceJourney',
        'TST:DatedServiceJourney:K1',
        ref('ServiceJourney', 'K'),
        ref('OperatingDay', 'day'),
      ),
      [object('Notice', 'N', tag('Text', 'No bicycles')), ['L', 'J', 'P2'].map(noticed)],
      object(
        'Block',
        'block',
        tag('PrivateCode', 12),
        tag('journeys', ref('VehicleJourney', 'J'), ref('VehicleJourney', 'K')),
      ),
      tag(
        'ServiceJourneyInterchange',
        tag('Guaranteed', true),
        tag('MaximumWaitTime', 'PT5M'),
        ref('FromPoint', 'B'),
        ref('ToPoint', 'B'),
        ref('FromJourney', 'J'),
        ref('ToJourney', 'K'),
      ),
      tag(
        'Connection',
        tag('TransferDuration', tag('DefaultDuration', 'PT2M')),
        tag('From', ref('ScheduledStopPoint', 'A')),
        tag('To', ref('ScheduledStopPoint', 'C')),
      ),
      object(
        'ServiceLink',
        'AB',
        tag('LineString', tag('posList', '60 10 60.005 10.001 60.01 10')),
        ref('FromPoint', 'A'),
        ref('ToPoint', 'B'),
      ),
    ]).replace('<ScheduledStopPointRef ref="A"/>', '$&<OnwardServiceLinkRef ref="AB"/>');
    const run = await runOn(input, { set: { xsd: XSD } });
    expect(run).toMatchObject({ validation: { valid: true } });
    expect(run.notCarried).toEqual({});
    const counts = `select ${['notices', 'blocks', 'transfers', 'links', 'dated_journey_ids'].map((table) => `(select count(*) from target.${table})`)}`;
    expect([await run.query(counts), await (await runOn(run.zip, { to: 'import' })).query(counts)]).toEqual([
      ['1 1 3 2 1'],
      ['1 1 3 2 1'],
    ]);
    expect(await diff({ old: run.work, new: run.zip })).toMatchObject({ isSame: true });

    const epip = await exported(run.work, 'epip');
    expect(
      (await command(['validate', epip, '--profile', 'epip', '--xsd', XSD, '--set', `epipXsd=${material('xsd/epip')}`]))
        .status,
    ).toBe(0);
    expect(await (await runOn(epip, { to: 'import' })).query(counts)).toEqual(['1 0 3 2 0']);
    expect(
      (await command(['export', '--format', 'gtfs', '--out', join(folderOf(), 'a.zip'), '--work', run.work])).stdout,
    ).toMatch(/has no place for: .*ids of dated journeys \(1\), key values \(1\), notices \(1\), private codes \(1\)/);
  },
);

test('diff sees a change to a shape, a transfer, a block or wheelchair access', async () => {
  const feed = (longitude, seconds, block, access) =>
    folderOf({
      ...FEED,
      'stops.txt': FEED['stops.txt']
        .replace('parent_station', '$&,wheelchair_boarding')
        .replace('10.0,,\n', `10.0,,,${access}\n`),
      'trips.txt': `route_id,service_id,trip_id,shape_id,block_id\n1,week,out,s,${block}\n`,
      'shapes.txt': `shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\ns,60,10,1\ns,60.01,10,2\ns,60.02,${longitude},3\ns,60.04,10,4`,
      'transfers.txt': `from_stop_id,to_stop_id,transfer_type,min_transfer_time\nB,C,2,${seconds}`,
    });
  const { objects, lines } = await diff({ old: feed(10, 60, 'k', 1), new: feed(10.001, 90, 'm', 2) });
  expect(objects.map(({ field, after }) => `${field}: ${after}`)).toEqual([
    'transfers: to C minimum time 90 s',
    'wheelchair access: false',
  ]);
  expect(lines[0].changes[0].details).toMatchObject([
    { field: 'block', after: 'm' },
    { field: 'path', stop: 'B' },
  ]);
});

test('explain works on what a failed run made, and stops without positions make a sound delivery', async () => {
  const { work } = await runOn(delivery([NETWORK, journey('J', ON_MONDAY, passingTimes('08:00', '07:10', '08:20'))]));
  expect((await explained(join(work, 'failed'), 'J')).stdout).toContain('times_run_backwards');
  const unplaced = delivery([NETWORK, journey('J', ON_MONDAY, TIMES)]).replace(/<Location>.*?<\/Location>/g, '');
  expect(await runOn(unplaced)).toMatchObject({ validation: { errors: 0 } });
});

test('diff takes the route that GTFS has for replacement buses as part of its line', async () => {
  const input = delivery([
    NETWORK,
    journey('J', ON_MONDAY, TIMES),
    journey('K', ON_MONDAY, tag('TransportMode', 'tram'), TIMES),
  ]);
  const { work } = await runOn(input, { to: 'import' });
  expect(await diff({ old: work, new: await exported(work, 'gtfs') })).toMatchObject({ isSame: true });
});
