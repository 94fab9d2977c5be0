import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { exportTimetable } from '../../index.js';
import { command } from '../support/cli.js';
import { daily } from '../support/feeds.js';
import { folderOf } from '../support/files.js';
import { FEED } from '../support/gtfs.js';
import { addNights } from '../support/history.js';
import { material, testWith } from '../support/needs.js';
import { builtFrom, runOn } from '../support/pipeline.js';
import { ownPostgres, PASSWORD } from '../support/postgres.js';
import { gtfsRealtime, observed, replayInto } from '../support/realtime.js';
import { pilot, vatsimAt } from '../support/vatsim.js';

const connect = ownPostgres();
const loading = ({ address, schema }, work, more) =>
  exportTimetable({ format: 'postgres', out: address, schema, work, ...more });

const ODD = {
  ...FEED,
  'stops.txt': FEED['stops.txt']
    .replace('Brua', '"Br""ua\'); \\."')
    .replace('parent_station', '$&,zone_id')
    .replace('60.04,10.0,,', '$&,Z'),
  'trips.txt': 'route_id,service_id,trip_id,shape_id\n1,week,out,s\n1,week,back,\n',
  'shapes.txt':
    'shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\ns,60,10,1\ns,60.01,10,2\ns,60.02,10.01,3\ns,60.04,10,4',
};

testWith('postgis')(
  'a timetable arrives with its text, keys, comments and geometry, and is replaced under a reader and a view',
  async () => {
    const [database, { work }] = [await connect(), await builtFrom(ODD, { to: 'import' })];
    const { sql } = database;
    await loading(database, work);
    expect(await sql('select name, st_astext(geom), zone_ids from stops order by id')).toEqual([
      'Sentrum A POINT(10 60)',
      `Br"ua'); \\. POINT(10 60.01)`,
      'Sjøen POINT(10 60.04) {TOW:TariffZone:Z}',
    ]);
    expect(await sql('select st_npoints(geom), dated_journeys from routes order by 1')).toEqual(['2 20', '4 20']);
    expect(await sql('select min(departs_at), count(*) from departures')).toEqual(['2026-01-05 06:00:00+00 60']);
    expect(await sql("select col_description('stops'::regclass, 1) is not null")).toEqual(['t']);
    await expect(sql("insert into passing_times values ('none', 1)")).rejects.toThrow('foreign key');

    await sql('create view mine as select * from journeys; create table notes as select 1');
    await sql('begin isolation level repeatable read; select from mine');
    await loading(database, work, { dates: '2026-01-05', stops: ['B'] });
    expect(await sql('select count(*) from departures')).toEqual(['60']);
    await sql('commit');
    expect(
      await sql('select (select count(*) from departures), (select count(*) from mine), (select count(*) from notes)'),
    ).toEqual(['2 1 1']);
  },
);

testWith('postgis')('a table that is not ours is never touched, by its name or through a key', async () => {
  const [database, { work }] = [await connect(), await builtFrom(FEED, { to: 'import' })];
  const { sql, schema } = database;
  await sql(`create schema ${schema}; create table stops as select 'mine' as id`);
  await expect(loading(database, work)).rejects.toThrow(`${schema}.stops was not made by rutefly`);
  expect(await sql(`select tablename from pg_tables where schemaname = '${schema}'`)).toEqual(['stops']);
  await sql('drop table stops');
  await loading(database, work);
  await sql(
    'create table shelters (stop_id text references stops on delete cascade); insert into shelters select id from stops',
  );
  await expect(loading(database, work)).rejects.toThrow('would change shelters too');
  expect(await sql('select count(*) from shelters')).toEqual(['3']);
});

const nightOn = (date, time = '07:00') => ({ date, legs: daily(3, (day) => `WF1 ${day} BOO ${time} LKN 07:45`, date) });
const positions = (minute, ...ids) => ({
  [`${minute}.pb`]: gtfsRealtime(
    `2026-01-12T07:0${minute}`,
    ids.map((id) => ({ vehicle: { vehicle: { id }, position: { latitude: 60, longitude: 10 + minute } } })),
  ),
});

testWith('postgis')(
  'only what is new in the history and the log is sent, and a load that is cut off shows nothing and is resumed',
  async () => {
    const [database, work] = [await connect(), folderOf()];
    const { sql } = database;
    await addNights(
      work,
      ['2026-02-01', '2026-02-03'].map((date) => nightOn(date)),
    );
    await replayInto(work, positions(1, 'a', 'b\0'));
    expect((await loading(database, work)).sent).toMatchObject({ history_events: 7, observations: 2 });

    await addNights(work, [nightOn('2026-02-04', '07:10')]);
    await replayInto(work, positions(2, 'a'));
    const stopping = new AbortController();
    const onProgress = ({ message }) => message === 'checking the references' && stopping.abort('killed');
    await expect(loading(database, work, { onProgress, signal: stopping.signal })).rejects.toBe('killed');
    const counts =
      'select (select count(*) from history_dumps), (select count(*) from history_events), (select count(*) from observations), (select count(*) from departures)';
    expect(await sql(counts)).toEqual(['2 7 2 5']);
    expect((await loading(database, work)).sent).toMatchObject({ history_events: 0, observations: 0 });
    expect(await sql(counts)).toEqual(['3 11 3 6']);
    expect(await sql('select st_astext(geom) from observations order by number desc limit 1')).toEqual([
      'POINT(12 60)',
    ]);

    await addNights(work, [nightOn('2026-02-02', '07:20')]);
    await loading(database, work);
    for (const view of ['changes', 'latest'])
      expect((await sql(`select * from history_${view}`)).sort()).toEqual(
        (await observed(work, `from history.${view}`)).sort(),
      );

    const shard = folderOf();
    await addNights(shard, [nightOn('2026-02-01')]);
    await expect(loading(database, shard)).rejects.toThrow('3 dumps that this workspace lacks');

    const other = folderOf();
    await replayInto(other, positions(3, 'x', 'y', 'z'));
    await expect(loading(database, other)).rejects.toThrow('another log');
    expect(await loading(await connect(), other)).toMatchObject({ journeys: 0, sent: { observations: 3 } });
  },
);

testWith('postgis')('each flight on VATSIM is a line, and only one that has gone on is sent again', async () => {
  const [database, work] = [await connect(), folderOf()];
  const parked = pilot('WIF2', '21:00', 'ENBO ENLK', 67, 0);
  await replayInto(work, vatsimAt('22:00', pilot('SAS1', '21:50', 'ENGM ENBO', 60, 0), parked));
  expect((await loading(database, work)).sent).toMatchObject({ flights: 2 });
  await replayInto(work, vatsimAt('22:30', pilot('SAS1', '21:50', 'ENGM ENBO', 61, 400), parked));
  expect((await loading(database, work)).sent).toMatchObject({ flights: 1, observations: 1 });
  expect(
    await database.sql("select callsign, flight_plan ->> 'arrival', st_astext(geom) from flights order by 1"),
  ).toEqual(['SAS1 ENBO LINESTRING(11 60,11 61)', 'WIF2 ENLK LINESTRING(11 67,11 67)']);
});

testWith('postgis')('the password may come from the environment, and is never shown', async () => {
  const [{ address, schema }, { work }] = [await connect(), await builtFrom(FEED, { to: 'import' })];
  const exporting = (out, env, format = 'postgres') =>
    command(
      [
        'export',
        '--format',
        format,
        '--out',
        out,
        '--work',
        work,
        ...(format === 'postgres' ? ['--schema', schema] : []),
      ],
      { env },
    );
  const bare = address.replace(`:${PASSWORD}`, '');
  const results = [
    await exporting(address),
    await exporting(bare, { PGPASSWORD: PASSWORD }),
    await exporting(`${bare}?password=${PASSWORD}`),
    await exporting(address.replace(PASSWORD, `${PASSWORD}3`)),
    await exporting(address.replace(PASSWORD, `${PASSWORD}/x`)),
    await exporting(address, {}, 'gtfs'),
    await exporting(`${bare}?sslpassword=${PASSWORD}&password=x@ ${PASSWORD}`),
    await exporting(address.replace(PASSWORD, `123 ${PASSWORD}`)),
  ];
  expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 2, 2, 2, 2, 2]);
  expect(JSON.stringify(results)).not.toContain(PASSWORD);
});

testWith('postgis', 'material')(
  'PostGIS and sql agree on the airports near Bodø in 2024, and their departures',
  async () => {
    const [database, { work }] = [
      await connect(),
      await runOn(material('data/avinor/scheduled-2024-11'), { to: 'journeys' }),
    ];
    await loading(database, work);
    const found = await database.sql(`
    select stops.code, count(*) from stops join departures on stop_id = id
    join stops as bodo on bodo.code = 'BOO' and st_dwithin(stops.geom::geography, bodo.geom::geography, 100000) group by 1 order by 1`);
    expect(found.length).toBeGreaterThan(1);
    expect(found).toEqual(
      await observed(
        work,
        `select origin, count(*) from target.legs join source.airports as here on here.iata = origin
      join source.airports as bodo on bodo.iata = 'BOO' where target.kilometres(here, bodo) <= 100 group by 1 order by 1`,
      ),
    );
  },
);

testWith('gdal')('GDAL reads the stops and routes in our GeoJSON', async () => {
  const [{ work }, out] = [await builtFrom(ODD, { to: 'import' }), join(folderOf(), 'town.geojson')];
  await exportTimetable({ work, format: 'geojson', out });
  const read = execFileSync('ogrinfo', ['-ro', '-al', out], { encoding: 'utf8' });
  expect(read).toMatch(/Feature Count: 5\nExtent: \(10.000000, 60.000000\) - \(10.010000, 60.040000\)/);
  expect(read).toContain('LINESTRING (10 60,10.0 60.01,10.01 60.02,10.0 60.04)');
  expect(read).toMatch(/name \(String\) = Sentrum A.*?departures \(Integer\) = 20\n +POINT \(10 60\)/s);
});
