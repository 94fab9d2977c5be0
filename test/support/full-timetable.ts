// A small synthetic timetable in which every column is filled. Each format can hold its values, if it has the column.
import { defineSchema } from '../../base/create-tables.js';
import { readSchema, withoutStore } from '../../base/table-definitions.js';
import { insertsOf, parseRows } from './sql.js';

const SCHEMA = readSchema('schemas/timetable.sql');

export const TABLES = SCHEMA.tables.map((table) => ({ ...table, name: withoutStore(table.name) }));

/** `Line:1` is short for `TST:Line:1`. */
const withCodespace = (cell) =>
  typeof cell === 'string' ? cell.replace(/(?<![\w:])(?=[A-Z][a-z]\w*:\w)/g, 'TST:') : cell;

const details = (name) => ({
  description: `About ${name}`,
  url: `https://example.org/${name}`,
  private_code: `private-${name}`,
  key_values: JSON.stringify([{ key: 'of', value: name }]),
});

const organisation = (name, number) => ({
  name,
  legal_name: `${name} Ltd`,
  company_number: number,
  url: `https://example.org/${name}`,
  phone: number,
});

const stop = (name, latitude, more) => ({
  id: `ScheduledStopPoint:${name}`,
  name: `Stop ${name}`,
  quay_id: `Quay:at-${name}`,
  latitude,
  longitude: 10,
  ...more,
});

const ROWS = {
  dataset: {
    codespace: 'TST',
    participant: 'TST',
    time_zone: 'Europe/Oslo',
    language: 'no',
    published_at: '2026-01-01 00:00',
    has_own_stops: true,
    is_synthetic: true,
    is_flights: false,
  },
  authorities: { id: 'Authority:county', ...organisation('County', '111'), gtfs: '{"agency_id":"buses"}' },
  operators: [
    { id: 'Operator:buses', ...organisation('Buses', '222'), gtfs: '{"agency_id":"buses"}' },
    { id: 'Operator:hired', name: 'Hired', url: 'https://example.org/Hired' },
  ],
  networks: { id: 'Network:coast', name: 'Coast', authority_id: 'Authority:county' },
  stops: [
    stop('a', 60, {
      ...details('a'),
      code: 'A',
      stop_place_id: 'StopPlace:town',
      stop_place_name: 'Town',
      platform_code: '2',
      wheelchair_access: 'true',
      zone_ids: '[TariffZone:inner]',
      gtfs: '{"stop_id":"a"}',
    }),
    stop('b', 60.01),
    stop('c', 60.02),
  ],
  stop_places: {
    id: 'StopPlace:town',
    ...details('town'),
    code: 'T',
    latitude: 60.0001,
    longitude: 10.0001,
    wheelchair_access: 'false',
    gtfs: '{"stop_id":"town"}',
  },
  zones: { id: 'TariffZone:inner', name: 'The inner zone', gtfs: '{"zone_id":"inner"}' },
  lines: [
    {
      id: 'Line:1',
      ...details('line'),
      name: 'Coast line',
      public_code: '1',
      mode: 'bus',
      submode: 'localBus',
      colour: '00AA00',
      text_colour: 'FFFFFF',
      operator_id: 'Operator:buses',
      network_id: 'Network:coast',
      notice_ids: '[Notice:book]',
      gtfs: '{"route_id":"1"}',
    },
    { id: 'Line:2', name: 'Hill line', mode: 'bus', operator_id: 'Operator:hired', network_id: 'Network:coast' },
  ],
  destinations: `
    id                      | front_text | via_ids
    DestinationDisplay:port | Port       | [DestinationDisplay:hill]
    DestinationDisplay:hill | Hill       | []`,
  patterns: `
    id                  | line_id | name     | direction
    JourneyPattern:out  | Line:1  | Outwards | outbound
    JourneyPattern:back | Line:1  | Home     | inbound
    JourneyPattern:up   | Line:2  | Uphill   |`,
  pattern_stops: [
    ['out', 1, 'a', { can_alight: false, destination_id: 'DestinationDisplay:port', link_id: 'ServiceLink:ab' }],
    ['out', 2, 'b', { request_method: 'phoneCall', alighting_request: 'noneRequired', link_id: 'ServiceLink:bc' }],
    ['out', 3, 'c', { can_board: false, notice_ids: '[Notice:book]' }],
    ['back', 1, 'c', { can_alight: false, destination_id: 'DestinationDisplay:hill' }],
    ['back', 2, 'b', { request_method: 'handSignal', boarding_request: 'noneRequired' }],
    ['back', 3, 'a', { can_board: false }],
    ['up', 1, 'a', { can_alight: false, destination_id: 'DestinationDisplay:hill' }],
    ['up', 2, 'b', { can_board: false }],
  ].map(([pattern, position, name, more]) => ({
    pattern_id: `JourneyPattern:${pattern}`,
    position,
    stop_id: `ScheduledStopPoint:${name}`,
    can_board: true,
    can_alight: true,
    ...more,
  })),
  links: `
    id             | from_stop_id         | to_stop_id           | points
    ServiceLink:ab | ScheduledStopPoint:a | ScheduledStopPoint:b | [[60, 10], [60.005, 10.001], [60.01, 10]]
    ServiceLink:bc | ScheduledStopPoint:b | ScheduledStopPoint:c | [[60.01, 10], [60.02, 10]]`,
  journeys: [
    {
      id: 'ServiceJourney:out',
      pattern_id: 'JourneyPattern:out',
      name: 'The morning bus',
      public_code: '101',
      description: 'About the journey',
      private_code: 'private-journey',
      wheelchair_access: 'true',
      block_id: 'Block:k',
      notice_ids: '[Notice:book]',
      key_values: '[{"key":"of","value":"journey"}]',
      gtfs: '{"trip_id":"out","bikes_allowed":"1"}',
    },
    {
      id: 'ServiceJourney:back',
      pattern_id: 'JourneyPattern:back',
      public_code: '102',
      mode: 'coach',
      submode: 'nationalCoach',
      operator_id: 'Operator:hired',
    },
    { id: 'ServiceJourney:up', pattern_id: 'JourneyPattern:up' },
  ],
  passing_times: `
    journey_id          | position | source_sequence | arrival | departure
    ServiceJourney:out  | 1        | 10              |         | 07:00
    ServiceJourney:out  | 2        | 20              | 07:10   | 07:11
    ServiceJourney:out  | 3        | 30              | 07:20   |
    ServiceJourney:back | 1        |                 |         | 08:00
    ServiceJourney:back | 2        |                 | 08:10   | 08:11
    ServiceJourney:back | 3        |                 | 08:20   |
    ServiceJourney:up   | 1        |                 |         | 09:00
    ServiceJourney:up   | 2        |                 | 09:10   |`,
  journey_day_types: `
    journey_id          | day_type_id
    ServiceJourney:out  | DayType:monday
    ServiceJourney:back | DayType:monday
    ServiceJourney:up   | DayType:monday`,
  day_type_dates: { day_type_id: 'DayType:monday', date: '2026-01-12' },
  notices: { id: 'Notice:book', text: 'Book ahead', public_code: 'B' },
  blocks: { id: 'Block:k', private_code: 'k' },
  dated_journey_ids: {
    journey_id: 'ServiceJourney:back',
    date: '2026-01-12',
    id: 'DatedServiceJourney:back',
    private_code: 'private-date',
    key_values: '[{"key":"of","value":"date"}]',
  },
  transfers: [
    { id: 't1', from_quay_id: 'Quay:at-b', to_stop_place_id: 'StopPlace:town', minimum_seconds: 60 },
    { id: 't2', from_stop_place_id: 'StopPlace:town', to_quay_id: 'Quay:at-b', minimum_seconds: 90 },
    { id: 't3', from_quay_id: 'Quay:at-b', to_quay_id: 'Quay:at-b', from_line_id: 'Line:1', to_line_id: 'Line:1' },
    {
      id: 't4',
      from_quay_id: 'Quay:at-c',
      to_quay_id: 'Quay:at-c',
      from_journey_id: 'ServiceJourney:out',
      to_journey_id: 'ServiceJourney:back',
      is_guaranteed: true,
      longest_wait: 120,
      priority: 2,
    },
  ].map((transfer) => ({ kind: transfer.minimum_seconds ? 'minimum_time' : 'recommended', ...transfer })),
};

/** A plain column that the rows above do not name gets this value, so that a new one needs no edit here. */
const USUAL_VALUES = { varchar: '1', integer: 1, bigint: 1, double: 1, boolean: true };

function rowsOf({ name, columns, references }) {
  const rows = parseRows(ROWS[name] ?? []).map((row) =>
    Object.fromEntries(Object.entries(row).map(([column, cell]) => [column, withCodespace(cell)])),
  );
  const unnamed = columns
    .filter((column) => !rows.some((row) => column.name in row))
    .filter((column) => !references.some((reference) => reference.column === column.name));
  const usual = Object.fromEntries(unnamed.map((column) => [column.name, USUAL_VALUES[column.type.split(' ')[0]]]));
  return rows.map((row) => ({ ...usual, ...row }));
}

/** Attaches the timetable as the store `store`, after running `edit` on its tables. */
export async function attachFullTimetable(database, store, edit = '') {
  await database.run("attach ':memory:' as target");
  await defineSchema(database, SCHEMA);
  const rows = Object.fromEntries(TABLES.map((table) => [`target.${table.name}`, rowsOf(table)]));
  await database.run(`${await insertsOf(database, rows)} use target; ${edit}; use memory`);
  if (store !== 'target') await database.run(`alter database target set alias to ${store}`);
}
