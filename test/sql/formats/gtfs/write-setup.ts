import { sqlString } from '../../../../base/database.js';
import { readSql } from '../../../../base/package.js';

const sqlOf = (name: string) => readSql(`formats/gtfs/write/${name}.sql`);

/** A temporary table that a test fills itself. A column without a type is text. */
export const temporary = (name: string, columns: string) =>
  `create temp table ${name} (${columns.split(', ').map((column) => (column.includes(' ') ? column : `${column} varchar`))});`;

/**
 * The temporary tables that these files of the writer make, as views of the given rows.
 * Each is parsed by itself, since DuckDB refuses a window's name twice in one script.
 */
export const madeBy = (...names: string[]) =>
  names.map((name) => `create temp view ${name} as from query(${sqlString(sqlOf(name))});`).join('\n');

/** What a file of the writer runs in: the timetable with its views, the writer's macros, and these tables. */
export const writing = (...tables: string[]) => ({
  store: 'target',
  setup: `${readSql('timetable/views.sql')} ${readSql('timetable/stations.sql')} ${sqlOf('macros')} ${tables.join('\n')}`,
});
