import { sqlFile } from '../../../support/sql.js';
import { given, hash } from './common.js';

const stops = [{ id: 'a', name: 'Quay' }, { id: 'b', name: 'Church' }, { id: 'c' }];
const stop_quays = stops.map((stop) => ({ ...stop, stop_id: `TST:ScheduledStopPoint:${stop.id}` }));

const ONE_PATTERN = {
  ...given,
  stop_quays,
  imported_journeys: [1, 2].map((journey_key) => ({ journey_key, path_id: 'way' })),
  kept_journeys: [1, 2].map((journey_key) => ({ journey_key, pattern_id: 'P' })),
};

const STRAIGHT = '[[60, 10], [61, 11]]';
const BENT = '[[60, 10], [60, 11], [61, 11]]';

const DRAWN = {
  imported_paths: { path_id: 'way', position: 1, link_id: 'first' },
  imported_links: { id: 'first', points: STRAIGHT },
};

const callsAt = (journey_key, ids) => ids.split(' ').map((stop_id, at) => ({ journey_key, position: at + 1, stop_id }));

sqlFile(
  'stages/import/pattern_stops.sql',
  {
    given: ONE_PATTERN,
    defaults: { imported_calls: { journey_key: 1, stop_id: 'a' } },
  },
  {
    'nobody alights first or boards last, and without a sign the last stop is shown': {
      given: {
        imported_calls: `
        journey_key | position | stop_id | can_board | can_alight | request_method
        1           | 1        | a       | true      | true       |
        1           | 2        | c       | false     | true       | phoneCall
        1           | 3        | b       | true      | true       |
        2           | 1        | a       | true      | true       |`,
      },
      rows: `
        position | stop_id                  | can_board | can_alight | request_method | destination_id
        1        | TST:ScheduledStopPoint:a | true      | false      |                | TST:DestinationDisplay:Church
        2        | TST:ScheduledStopPoint:c | false     | true       | phoneCall      |
        3        | TST:ScheduledStopPoint:b | false     | true       |                |`,
    },
    'a sign holds until another is given, is named only where it changes, and never at the last stop': {
      given: {
        imported_calls: `
        position | sign
        1        | [Town]
        2        |
        3        | [Town]
        4        | [Port]
        5        | [Depot]`,
      },
      rows: `
        position | destination_id
        1        | TST:DestinationDisplay:Town
        2        |
        3        |
        4        | TST:DestinationDisplay:Port
        5        |`,
    },
    'an empty sign goes back to the last stop, which without a name is shown by its id': {
      given: {
        imported_calls: `
        position | stop_id | sign
        1        | a       | [Town]
        2        | b       | []
        3        | a       |
        4        | c       |`,
      },
      rows: ['TST:DestinationDisplay:Town', 'TST:DestinationDisplay:c', null, null].map((destination_id, at) => ({
        position: at + 1,
        destination_id,
      })),
    },
    'a call keeps each of its requests and its notices': {
      given: {
        imported_calls: {
          position: 1,
          boarding_request: 'phoneCall',
          alighting_request: 'handSignal',
          notice_ids: '[n]',
        },
      },
      rows: { boarding_request: 'phoneCall', alighting_request: 'handSignal', notice_ids: '[TST:Notice:n]' },
    },
    'if one hop is drawn, all have a link': {
      given: { ...DRAWN, imported_calls: callsAt(1, 'a b c') },
      query: 'select position, link_id is not null as has_link from target.pattern_stops',
      rows: [true, true, false].map((has_link, at) => ({ position: at + 1, has_link })),
    },
  },
);

const link = (from, to, points) => ({
  from_stop_id: `TST:ScheduledStopPoint:${from}`,
  to_stop_id: `TST:ScheduledStopPoint:${to}`,
  points,
});

sqlFile(
  'stages/import/links.sql',
  { given: { ...ONE_PATTERN, ...DRAWN }, after: ['stages/import/pattern_stops.sql'] },
  {
    'a hop that is not drawn has a link without points, if another hop of its pattern is': {
      given: { imported_calls: callsAt(1, 'a b c') },
      rows: [link('a', 'b', STRAIGHT), link('b', 'c', null)],
    },
    'a pattern that is not drawn at all has no links': {
      given: { imported_calls: callsAt(1, 'a b c'), imported_paths: [] },
      rows: [],
    },
    'patterns share a link where they are drawn alike between the same stops': {
      given: {
        kept_journeys: [1, 2, 3].map((key) => ({ journey_key: key, pattern_id: key })),
        imported_journeys: [1, 2, 3].map((key) => ({ journey_key: key, path_id: key })),
        imported_calls: [1, 2, 3].flatMap((key) => callsAt(key, 'a b')),
        imported_paths: [1, 2, 3].map((key) => ({ path_id: key, position: 1, link_id: key })),
        imported_links: [STRAIGHT, STRAIGHT, BENT].map((points, at) => ({ id: at + 1, points })),
      },
      rows: [link('a', 'b', STRAIGHT), link('a', 'b', BENT)],
    },
  },
);

const VIA = `TST:DestinationDisplay:Town_via_Port-${hash('Town via Port', 8)}`;

sqlFile(
  'stages/import/destinations.sql',
  { given: { ...given, stop_quays } },
  {
    'the signs that are shown, their vias, and the stops that stand in for a sign are destinations': {
      given: {
        imported_calls: [{ sign: '[Town, Port]' }, { sign: '[Depot]' }, { sign: null }],
        pattern_stops: [VIA, 'TST:DestinationDisplay:Church', 'TST:DestinationDisplay:c', null].map((id) => ({
          destination_id: id,
        })),
      },
      rows: [
        { id: VIA, front_text: 'Town', via_ids: '[TST:DestinationDisplay:Port]' },
        { id: 'TST:DestinationDisplay:Port', front_text: 'Port', via_ids: '[]' },
        { id: 'TST:DestinationDisplay:Church', front_text: 'Church', via_ids: '[]' },
        { id: 'TST:DestinationDisplay:c', front_text: 'c', via_ids: '[]' },
      ],
    },
  },
);

sqlFile(
  'stages/import/patterns.sql',
  {},
  {
    'a pattern takes the first name that its journeys give or else that of its ends, and only a known direction': {
      given: {
        stops,
        pattern_stops: `
        pattern_id | position | stop_id
        P          | 1        | a
        Q          | 3        | a
        Q          | 2        | c
        Q          | 1        | b`,
        kept_journeys: ['P', 'P', 'Q'].map((pattern_id, index) => ({
          journey_key: index + 1,
          pattern_id,
          line_id: 'L',
        })),
        imported_journeys: `
        journey_key | pattern_name | direction
        1           | Ring         | clockwise
        2           | Loop         | clockwise
        3           |              | north`,
      },
      rows: `
      id | line_id | name        | direction
      P  | L       | Loop        | clockwise
      Q  | L       | Church-Quay |`,
    },
  },
);
