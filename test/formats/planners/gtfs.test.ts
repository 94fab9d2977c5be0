// GTFS that MobilityData's validator and OpenTripPlanner accept.
import { expect, test } from 'vitest';
import { tablesOf } from '../../support/gtfs.js';
import { written } from '../../support/planners.js';

const feedAfter = async (edit) => tablesOf((await written('gtfs', edit)).zip);

test('no value holds a tab or a line break', async () => {
  const feed = await feedAfter(`
    update stops set name = name || e' \\r\\n north', description = e'\\n', platform_code = e'2\\tB';
    update lines set description = e'Weekdays.\\n\\nNot at  Christmas.';
    update operators set name = name || e'\\r';
    update destinations set front_text = front_text || e'\\nvia Bridge';
    update pattern_stops set destination_id = 'TST:DestinationDisplay:hill' where pattern_id like '%out' and position = 2;
    update journeys set gtfs = json_object('trip_id', e'first\\ntrip') where public_code = '101'`);
  const values = Object.values(feed).flat().flatMap(Object.values);
  expect(values.filter((value) => /[\t\n\r]/.test(value))).toEqual([]);
  expect(feed.stops[1]).toMatchObject({ stop_name: 'Stop a north', stop_desc: '', platform_code: '2 B' });
  expect(feed.routes[0].route_desc).toBe('Weekdays. Not at  Christmas.');
  expect(feed.stop_times).toContainEqual(
    expect.objectContaining({ trip_id: 'first%0Atrip', stop_headsign: 'Hill via Bridge' }),
  );
});

test('ids that differ only by a tab stay distinct', async () => {
  const { stops, stop_times } = await feedAfter(`
    update stops set gtfs = json_object('stop_id', 'a x') where name = 'Stop a';
    update stops set gtfs = json_object('stop_id', e'a\\tx') where name = 'Stop b'`);
  for (const rows of [stops, stop_times])
    expect(rows.map((row) => row.stop_id)).toEqual(expect.arrayContaining(['a x', 'a%09x']));
});

test('a web address gets its scheme and is escaped, and other text is left out', async () => {
  const feed = await feedAfter(`
    update operators set url = if(name = 'Buses', 'www.example.org', 'not known');
    update authorities set url = 'HTTP://example.org/county';
    update lines set url = if(name = 'Coast line', '//example.org:8080/rute 1?til=Sjøen&a=%20', 'mailto:post@example.org');
    update stop_places set url = 'example.org';
    update stops set url = case name when 'Stop a' then '/stops/a' when 'Stop b' then 'https://a%20b.test/' else 'post@example.org' end`);
  expect(feed.agency.map((row) => row.agency_url)).toEqual(['https://www.example.org', 'http://example.org/county']);
  expect(feed.routes.map((row) => row.route_url).sort()).toEqual([
    '',
    ...Array(2).fill('https://example.org:8080/rute%201?til=Sj%C3%B8en&a=%20'),
  ]);
  expect(feed.stops.map((row) => row.stop_url)).toEqual(['https://example.org', '', '', '']);
});

test('a transfer that names a trip names only stops that the trip calls at', async () => {
  const { transfers } = await feedAfter(`
    update stops set gtfs = json_object('stop_id', 'c') where name = 'Stop c';
    insert into stops select * replace (id || '2' as id, json_object('stop_id', 'c2') as gtfs) from stops where name = 'Stop c';
    update pattern_stops set stop_id = stop_id || '2' where pattern_id like '%back' and position = 1;
    delete from transfers where id != 't4';
    insert into transfers (id, from_quay_id, from_journey_id, to_quay_id, kind)
    values ('t5', 'TST:Quay:at-c', 'TST:ServiceJourney:out', 'TST:Quay:at-c', 'forbidden')`);
  expect(transfers.map((row) => Object.values(row).join(' ').trim())).toEqual([
    'c c 3  out',
    'c c2 1  out TST:ServiceJourney:back',
    'c c2 3  out',
  ]);
});

test('a route type that nobody has defined becomes miscellaneous', async () => {
  const { routes } = await feedAfter(`
    update journeys set mode = null, submode = null;
    update lines set mode = 'unknown', submode = null, gtfs = json_object('route_type', if(id like '%1', '42', '1702'))`);
  expect(routes.map((row) => row.route_type)).toEqual(['1700', '1702']);
});
