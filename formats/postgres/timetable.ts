import { readSql } from '../../base/package.js';
import { readSchema, type TableDefinition } from '../../base/table-definitions.js';
import type { Load, Replaced } from './load.js';
import type { Column, View } from './relations.js';

const bare = (name: string): string => name.replace('target.', '');

/** From lines of a name, a type and a comment. */
export const columnsOf = (text: string): Column[] =>
  [...text.matchAll(/^\s*(\w+) (\S+) (.+)$/gm)].map(([, name = '', type = '', about = '']) => ({ name, type, about }));

export const PLACE: Column = { name: 'geom', type: 'point', about: 'Its position' };

const GEOMETRY: Record<string, [Column, value: string]> = {
  stops: [PLACE, '[longitude, latitude]'],
  links: [
    { name: 'geom', type: 'line', about: 'Its path, if it is drawn' },
    '[[point[2], point[1]] for point in points]',
  ],
};

function mirrored({ name, about, columns, key, references }: TableDefinition, all: TableDefinition[]): Replaced {
  const [geometry, value] = GEOMETRY[bare(name)] ?? [];
  // PostgreSQL can check only a single value against a whole key.
  const checked = references.filter(
    (reference) =>
      !reference.isList && String(all.find((other) => other.name === reference.table)?.key) === reference.key,
  );
  return {
    table: {
      name: bare(name),
      about,
      key,
      columns: [...columns.filter((column) => column.name !== 'points'), ...(geometry ? [geometry] : [])],
      references: checked.map(({ column, table }) => ({ column, table: bare(table) })),
      indexes: references
        .filter((reference) => !reference.isList && !checked.includes(reference) && reference.column !== key[0])
        .map(({ column }) => column),
    },
    rows: `select *${value ? `, ${value} as geom` : ''} from ${bare(name)}`,
  };
}

const ROUTES = columnsOf(`
  id varchar The pattern
  name varchar Its name
  direction varchar outbound or inbound
  line_id varchar Its line
  line_name varchar That line's name
  public_code varchar The number that travellers know it by
  mode varchar Such as air or bus
  colour varchar The line's colour, as RRGGBB
  operator varchar The name of the line's operator
  journeys integer How many journeys follow it
  dated_journeys bigint The same, counted on each of their dates
  geom line Its path: along its links, or else from stop to stop`);

const VIEWS: View[] = [
  {
    name: 'dated_journeys',
    about: 'One row per journey and date that it runs on.',
    query: 'select distinct journey_id, date from journey_day_types join day_type_dates using (day_type_id)',
  },
  {
    name: 'departures',
    about: 'One row each time that travellers can board at a stop.',
    query: `
      select stop_id, journey_id, date, (date + time '12:00') at time zone time_zone + make_interval(secs => coalesce(departure, arrival) - 43200) as departs_at
      from dated_journeys
      join passing_times using (journey_id)
      join journeys on journeys.id = journey_id
      join pattern_stops using (pattern_id, position)
      cross join dataset
      where can_board`,
  },
];

/** The timetable's own tables, with geometry, from a database that comes from `inTimetable`. */
export function timetableLoad(): Load {
  const { tables } = readSchema('schemas/timetable.sql');
  const routes: Replaced = {
    table: {
      name: 'routes',
      about: 'One row per pattern, with its line and its path.',
      columns: ROUTES,
      key: ['id'],
      references: [
        { column: 'id', table: 'patterns' },
        { column: 'line_id', table: 'lines' },
      ],
    },
    rows: `select *, path as geom from (${readSql('timetable/routes.sql')}\n)`,
  };
  const waiting = [...tables.map((table) => mirrored(table, tables)), routes];
  const replaced: Replaced[] = [];
  const isReady = ({ table }: Replaced): boolean =>
    table.references?.every((reference) => replaced.some((done) => done.table.name === reference.table)) ?? true;
  while (waiting.length > 0) replaced.push(...waiting.splice(waiting.findIndex(isReady), 1));
  return { replaced, growing: [], views: VIEWS };
}
