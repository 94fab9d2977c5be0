// Nordic NeTEx, in the form that OpenTripPlanner reads.
import { expect, test } from 'vitest';
import { unzip } from '../../support/files.js';
import { read } from '../../support/netex.js';
import { elementsIn, keyed, written } from '../../support/planners.js';

const PARENT = 'IS_PARENT_STOP_PLACE';

const TRAINS_AT_TOWN = `
  update lines set mode = 'rail' where name = 'Hill line';
  update stops set stop_place_id = 'TST:StopPlace:town', stop_place_name = 'Town' where name = 'Stop c';`;

const parentKey = (value) => `update stop_places set key_values = '[{"key":"${PARENT}","value":"${value}"}]'`;

test('a parent stop place has the key that says so, a position and no quays, and reads back without the key', async () => {
  const { zip } = await written('netex', TRAINS_AT_TOWN + parentKey(false));
  const places = (await elementsIn(zip))('StopPlace');
  const parents = places.filter((place) => keyed(place, PARENT).length > 0);
  expect(parents.map((place) => [place.attributes.id, keyed(place, PARENT), place.child('quays')])).toEqual([
    ['TST:StopPlace:town', ['true'], undefined],
  ]);
  expect(parents[0].value('Centroid', 'Location', 'Latitude')).toBe('60.0001');
  expect(places.flatMap((place) => place.ref('ParentSiteRef') ?? [])).toEqual(Array(2).fill('TST:StopPlace:town'));

  const { keys, notCarried } = await read(await unzip(zip), { keys: 'select id, key_values from target.stop_places' });
  expect(keys).toContain('TST:StopPlace:town');
  expect(notCarried.join()).not.toContain('KeyValue');
});

test('a stop place with quays does not have that key, whatever its input said', async () => {
  const places = (await elementsIn((await written('netex', parentKey(true))).zip))('StopPlace');
  expect(places.map((place) => keyed(place, PARENT))).toEqual([[], [], []]);
});

test('an interchange has a priority from -1 to 2, says if one stays seated, and has Guaranteed beside a wait', async () => {
  const { zip } = await written(
    'netex',
    `insert into transfers by name
     select t4.* exclude (id, kind, is_guaranteed, longest_wait, priority), terms.*
     from (from transfers where id = 't4') as t4, (values
       ('u1', 'recommended', false, 300, 3),
       ('u2', 'stay_seated', null, 0, 0),
       ('u3', 'forbidden', false, null, 9),
       ('u4', 'reboard', false, null, -5),
       ('u5', 'recommended', true, null, null)
     ) as terms (id, kind, is_guaranteed, longest_wait, priority)`,
  );
  const terms = (await elementsIn(zip))('ServiceJourneyInterchange').map((node) =>
    ['Priority', 'StaySeated', 'Guaranteed', 'MaximumWaitTime'].map((name) => node.value(name) ?? '_').join(' '),
  );
  expect(terms).toEqual([
    '2 false true PT120S',
    '2 false false PT300S',
    '0 true false PT0S',
    '-1 false _ _',
    '0 false _ _',
    '_ false true _',
  ]);
});

test('a zone has a name and is on the stop place, and a pattern with a shape has a link for each hop', async () => {
  const find = await elementsIn((await written('netex', "update links set points = null where id like '%bc'")).zip);
  expect(find('TariffZone').map((zone) => zone.value('Name'))).toEqual(['The inner zone']);
  expect(find('StopPlace')[0].child('tariffZones').ref('TariffZoneRef')).toBe('TST:TariffZone:inner');
  expect(find('JourneyPattern').map((pattern) => pattern.all('linksInSequence', '*').length)).toEqual([0, 2, 0]);
  expect(find('ServiceLink').map((link) => link.child('projections') !== undefined)).toEqual([true, false]);
});
