// What an export to PostgreSQL loads of a timetable: its own tables with geometry, a table of routes, and two views.
import { readSql } from '../../base/package.js';
import { type Reference, readSchema, type TableDefinition, withoutStore } from '../../base/table-definitions.js';
import type { Load, Replaced } from './load.js';
import type { Column, View } from './relations.js';

/** Reads columns that are written one to a line, as in `id varchar The pattern`: a name, a type and a comment. */
export const columnsOf = (text: string): Column[] =>
  [...text.matchAll(/^\s*(\w+) (\S+) (.+)$/gm)].map(([, name = '', type = '', about = '']) => ({ name, type, about }));

export const PLACE: Column = { name: 'geom', type: 'point', about: 'Its position' };

/** The tables that get a column of geometry, with DuckDB's SQL for its longitudes and latitudes. */
const GEOMETRY: Record<string, { column: Column; value: string }> = {
  stops: { column: PLACE, value: '[longitude, latitude]' },
  links: {
    column: { name: 'geom', type: 'line', about: 'Its path, if it is drawn' },
    value: '[[point[2], point[1]] for point in points]',
  },
};

/** A table of the timetable as PostgreSQL gets it. A link's `points` are there as its geometry. */
function mirrored(table: TableDefinition, allTables: TableDefinition[]): Replaced {
  const name = withoutStore(table.name);
  const geometry = GEOMETRY[name];
  const columns = table.columns.filter((column) => column.name !== 'points');
  if (geometry) columns.push(geometry.column);

  // A foreign key must be a single value that refers to a whole primary key. Other references only get an index.
  const isToWholeKey = (reference: Reference): boolean =>
    allTables.some((other) => other.name === reference.table && other.key.join() === reference.key);
  const singleReferences = table.references.filter(({ isList }) => !isList);
  const foreignKeys = singleReferences.filter(isToWholeKey);
  const indexed = singleReferences.filter((reference) => !isToWholeKey(reference) && reference.column !== table.key[0]);
  return {
    table: {
      name,
      about: table.about,
      key: table.key,
      columns,
      references: foreignKeys.map((reference) => ({ column: reference.column, table: withoutStore(reference.table) })),
      indexes: indexed.map(({ column }) => column),
    },
    rows: geometry ? `select *, ${geometry.value} as geom from ${name}` : `from ${name}`,
  };
}

/** Puts each table after those that it refers to. */
function inOrderOfReferences(tables: Replaced[]): Replaced[] {
  const waiting = [...tables];
  const ordered: Replaced[] = [];
  const isPlaced = (name: string): boolean => ordered.some(({ table }) => table.name === name);
  while (waiting.length > 0) {
    const next = waiting.findIndex(({ table }) => (table.references ?? []).every((target) => isPlaced(target.table)));
    ordered.push(...waiting.splice(next, 1));
  }
  return ordered;
}

/** The columns of timetable/routes.sql. */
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
    query: readSql('formats/postgres/server/departures_view.sql'),
  },
];

/** The queries name the timetable's tables without a prefix, so they need a connection from `inTimetable`. */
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
  const replaced = inOrderOfReferences([...tables.map((table) => mirrored(table, tables)), routes]);
  return { replaced, growing: [], views: VIEWS };
}
