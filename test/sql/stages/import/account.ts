import { sqlFile } from '../../../support/sql.js';
import { given } from './common.js';

const ids = (...all) => all.map((id) => ({ id }));

sqlFile(
  'stages/import/import_losses.sql',
  { given, query: 'from target.import_losses where total != 0' },
  {
    'what was read and is not in the timetable is counted by kind': {
      given: {
        imported_lines: ids('a', 'b'),
        lines: ids('TST:Line:a'),
        imported_stops: ids('a', 'b', 'c'),
        stops: ids('TST:ScheduledStopPoint:a'),
        imported_organisations: ids('op', 'au', 'unused'),
        operators: ids('TST:Operator:op', 'TST:Operator:unknown'),
        authorities: ids('TST:Authority:au'),
        imported_notices: ids('a', 'b'),
        notices: ids('TST:Notice:a'),
        imported_zones: ids('a', 'b'),
        zones: ids('TST:TariffZone:a', 'TST:TariffZone:undefined'),
      },
      rows: `
        what                           | total
        lines without journeys         | 1
        stops that no journey calls at | 2
        organisations without lines    | 1
        notices that nothing has       | 1
        tariff zones without stops     | 1`,
    },
    'a link is lost unless a journey that is kept follows it, and a transfer unless it has both ends': {
      given: {
        imported_links: ids('kept', 'left-out', 'unused'),
        imported_paths: ['kept', 'left-out'].map((id) => ({ path_id: id, link_id: id })),
        imported_journeys: ['kept', 'left-out', null].map((path_id, at) => ({ journey_key: at + 1, path_id })),
        kept_journeys: [{ journey_key: 1 }, { journey_key: 3 }],
        imported_transfers: [1, 2, 3].map((position) => ({ position })),
        transfer_ends: `
          position | side
          1        | from
          1        | to
          2        | from
          2        | from`,
      },
      rows: [
        { what: 'links that no journey follows', total: 2 },
        { what: 'transfers whose stops, lines or journeys are not in the timetable, or do not meet', total: 2 },
      ],
    },
    'each colour that is not six digits is counted': {
      given: {
        imported_lines: [{ colour: 'red', text_colour: 'FFF' }, { colour: '#00ff00' }],
        lines: ids('a', 'b'),
      },
      rows: { what: 'colours that are not RRGGBB', total: 2 },
    },
  },
);

sqlFile(
  'stages/import/import_notes.sql',
  { given: { ...given, import_zone: { time_zone: 'Europe/Oslo', is_by_position: false } } },
  {
    'a zone that is told from the stops is named': {
      given: { import_zone: { time_zone: 'Europe/Oslo', is_by_position: true } },
      rows: {
        kind: 'zone_by_position',
        message:
          'The input names no time zone. Its stops lie in Europe/Oslo, so that zone is used. To use another, set timeZone.',
      },
    },
    'the kept journeys of other zones are counted, each once': {
      given: {
        imported_journeys: ['Europe/Oslo', 'Europe/London', 'Europe/Helsinki', 'Europe/London', 'Asia/Tokyo'].map(
          (time_zone, journey_key) => ({ journey_key, time_zone }),
        ),
        kept_journeys: [0, 1, 1, 2, 3].map((journey_key) => ({ journey_key })),
      },
      rows: {
        kind: 'other_zone',
        message: 'The times of 3 journeys in Europe/Helsinki, Europe/London are converted to Europe/Oslo.',
      },
    },
    'a stop in the table of quays that the input does not have is named with its place': {
      given: {
        imported_stops: [{ id: 'a' }, { id: 'b', source_id: '22' }],
        given_quays: ['a', '22', 'x'].map((stop_id, at) => ({ stop_id, place: `quays.csv:${at + 2}` })),
      },
      rows: {
        kind: 'unknown_stop_in_quays',
        message: 'The table of quays names 1 stop that the input does not have, such as x (quays.csv:4).',
      },
    },
  },
);
