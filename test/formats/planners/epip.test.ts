// @module-tag slow
// EPIP, in the form that MOTIS reads and that the schema's notes ask for.
import { beforeAll, describe, expect, test } from 'vitest';
import { countryOfZone } from '../../../base/countries.js';
import { unzip } from '../../support/files.js';
import { read } from '../../support/netex.js';
import { elementsIn, keyed, written } from '../../support/planners.js';

const localPart = (id) => id?.split(':')[2] ?? '_';
const refsAtStops = (find, name) =>
  find('ServiceJourneyPattern').map((pattern) =>
    pattern
      .all('pointsInSequence', '*')
      .map((stop) => localPart(stop.ref(name)))
      .join(' '),
  );

const DRAWN_HOPS = `
  select name, count(points) from target.patterns
  join target.pattern_stops on pattern_id = patterns.id left join target.links on links.id = link_id
  group by all order by all`;

describe('the synthetic timetable', () => {
  let zip = null;
  let find = null;
  beforeAll(async () => {
    ({ zip } = await written('epip', "update stops set wheelchair_access = 'partial' where code = 'A'"));
    find = await elementsIn(zip);
  });

  test('a pattern names its line in RouteView, and only an outbound direction has an id that ends in 1::', () => {
    const patterns = find('ServiceJourneyPattern').map((pattern) => [
      pattern.value('Name'),
      pattern.child('RouteView').ref('LineRef'),
      pattern.ref('DirectionRef')?.endsWith('1::'),
    ]);
    expect(patterns).toEqual([
      ['Home', 'TST:Line:1', false],
      ['Outwards', 'TST:Line:1', true],
      ['Uphill', 'TST:Line:2', undefined],
    ]);
    expect(find('RouteRef')).toEqual([]);
  });

  test('an interchange says that one does not stay seated', () =>
    expect(find('ServiceJourneyInterchange').map((node) => node.value('StaySeated'))).toEqual(['false']));

  test('each stop but the last names its sign', () =>
    expect(refsAtStops(find, 'DestinationDisplayRef')).toEqual(['hill hill _', 'port port _', 'hill _']));

  test('a line has its number as its short name, and an additional operator', () => {
    const lines = find('Line').map((line) => [
      line.value('ShortName'),
      line.child('additionalOperators').ref('OperatorRef'),
    ]);
    expect(lines).toEqual([
      ['1', 'TST:Operator:buses'],
      [undefined, 'TST:Operator:hired'],
    ]);
  });

  test('a journey has its operator, and one day type whose period has bits', () => {
    const journeys = find('ServiceJourney').map(
      (node) => `${localPart(node.ref('OperatorRef'))} ${node.all('dayTypes', '*').length}`,
    );
    expect(journeys).toEqual(['hired 1', 'buses 1', 'hired 1']);
    expect(find('UicOperatingPeriod').map((period) => period.value('ValidDayBits'))).toEqual(['1', '1']);
  });

  test('partial access, which EPIP allows only with an explanation, is unknown', () =>
    expect(
      find('Quay').flatMap((quay) => quay.value('AccessibilityAssessment', 'MobilityImpairedAccess') ?? []),
    ).toEqual(['unknown', 'unknown']));

  test('a pattern names a link only where its stops do not tell it, and all reads back as it was', async () => {
    // Uphill goes from a to b too, without a link.
    expect(refsAtStops(find, 'OnwardServiceLinkRef')).toEqual(['_ _ _', 'ab _ _', '_ _']);
    const back = await read(await unzip(zip), {
      hops: DRAWN_HOPS,
      journeys: "select public_code, key_values ->> '$[*].key', operator_id from target.journeys order by all",
    });
    expect(back.hops).toEqual(['Home 0', 'Outwards 2', 'Uphill 0']);
    expect(back.journeys).toEqual(['101 of', '102 TST:Operator:hired', '']);
    expect(back.notCarried.join()).not.toMatch(/KeyValue|ShortName|Direction/);
  });
});

test('a link that two lines share is named by neither, and both get it back', async () => {
  const shared = "update pattern_stops set link_id = 'TST:ServiceLink:ab' where pattern_id like '%up' and position = 1";
  const { zip } = await written('epip', shared);
  expect((await elementsIn(zip))('OnwardServiceLinkRef')).toEqual([]);
  expect((await read(await unzip(zip), { hops: DRAWN_HOPS })).hops).toEqual(['Home 0', 'Outwards 2', 'Uphill 1']);
});

test("a journey's number is an integer in the key TripNr, unless the input had that key", async () => {
  const { zip } = await written(
    'epip',
    `insert into operators (id, name) values ('TST:Operator:D8', 'Airline');
     create temp table codes as from (values
       ('WF892', null, null), ('D83025', 'TST:Operator:D8', null), ('R 012', null, null), ('1/2', null, null),
       ('99999999999', null, null), ('7', null, '[{"key":"TripNr","value":"70"}]')
     ) as codes (code, operator, keys);
     insert into journeys (id, pattern_id, public_code, operator_id, key_values)
     select 'TST:ServiceJourney:' || md5(code), 'TST:JourneyPattern:up', code, operator, keys from codes;
     insert into passing_times select times.* replace ('TST:ServiceJourney:' || md5(code) as journey_id)
     from codes, passing_times as times where journey_id like '%:up';
     insert into journey_day_types select 'TST:ServiceJourney:' || md5(code), 'TST:DayType:monday' from codes`,
  );
  const journeys = (await elementsIn(zip))('ServiceJourney');
  expect(
    Object.fromEntries(journeys.map((node) => [node.value('Name') ?? 'none', keyed(node, 'TripNr').join()])),
  ).toEqual({
    101: '101',
    102: '102',
    none: '',
    WF892: '892',
    D83025: '3025',
    'R 012': '12',
    '1/2': '',
    99999999999: '',
    7: '70',
  });
});

test('a file is named by the country of the stops, the codespace, the line and the date', async () => {
  const { zip } = await written(
    'epip',
    `update stops set latitude = latitude - 13, longitude = 8.3;
     update lines set id = if(id like '%1', 'TST:Line:a_b', 'TST:Line:a-b');
     update patterns set line_id = if(line_id like '%1', 'TST:Line:a_b', 'TST:Line:a-b');
     delete from transfers`,
  );
  expect(Object.keys(await unzip(zip))).toEqual([
    'NX-PI-01_CH_TST_LINE_a-b-2_20260101.xml',
    'NX-PI-01_CH_TST_LINE_a-b_20260101.xml',
  ]);
});

test('a time zone has a country under any of its names, unless it is of the open sea', () =>
  expect(['Europe/Berlin', 'Europe/London', 'Europe/Kyiv', 'Europe/Belgrade', 'Etc/GMT-1'].map(countryOfZone)).toEqual([
    'DE',
    'GB',
    'UA',
    'RS',
    undefined,
  ]));
