// Writes a timetable as GTFS. Each file of the feed is the result of the SQL file of its name in this folder.
import { createReadStream, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Database, sqlString } from '../../../base/database.js';
import { refusalIn } from '../../../base/failure.js';
import type { OutputFile } from '../../../base/files/zip-writer.js';
import { readSql } from '../../../base/package.js';
import type { SqlFile } from '../../../base/sql-files.js';
import { requireCoordinates } from '../../../timetable/checks.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { nameForGtfs } from './ids.js';

const FILES: SqlFile[] = [
  'formats/gtfs/write/agency.sql',
  'formats/gtfs/write/stops.sql',
  'formats/gtfs/write/routes.sql',
  'formats/gtfs/write/trips.sql',
  'formats/gtfs/write/calendar.sql',
  'formats/gtfs/write/calendar_dates.sql',
  'formats/gtfs/write/stop_times.sql',
  'formats/gtfs/write/frequencies.sql',
  'formats/gtfs/write/shapes.sql',
  'formats/gtfs/write/transfers.sql',
];

/** Makes the temporary tables that the files' queries read. */
async function prepare(database: Database): Promise<void> {
  await database.runFile('timetable/services.sql');
  await nameForGtfs(database);
  await database.fillTemporary('formats/gtfs/write/shape_hops.sql');
  await database.fillTemporary('formats/gtfs/write/trip_details.sql');
  await database.fillTemporary('formats/gtfs/write/trip_times.sql');
  await database.fillTemporary('formats/gtfs/write/link_points.sql');
  await database.fillTemporary('formats/gtfs/write/pattern_calls.sql');
  await database.fillTemporary('formats/gtfs/write/weekly_services.sql');
}

/** A query's header may have a line such as `-- Left out if empty: route_desc, route_url`. */
const optionalColumnsOf = (query: string): string[] =>
  /^-- Left out if empty: (.*)$/m.exec(query)?.[1]?.split(', ') ?? [];

/** The optional columns of a file in which no row has a value. */
async function emptyColumns(database: Database, file: SqlFile): Promise<string[]> {
  const query = readSql(file);
  const columns = optionalColumnsOf(query);
  if (columns.length === 0) return [];
  // The stop times are too many to make twice, and their optional columns all come from pattern_calls.
  const rows = file === 'formats/gtfs/write/stop_times.sql' ? 'pattern_calls' : `(${query}\n)`;
  const nameIfEmpty = columns.map((column) => `if(count(${column}) = 0, '${column}', null)`);
  return database.texts(`from (select unnest([${nameIfEmpty}]) as name from ${rows}) where name is not null`);
}

/** SQL for a column as the feed has it, without tabs and line breaks. */
function writtenColumn(column: string): string {
  const isId = column.endsWith('_id') || column === 'parent_station';
  return `${isId ? 'id_on_one_line' : 'on_one_line'}("${column}"::varchar) as "${column}"`;
}

/** Writes the rows of a file's query to `path`, and gives their number. */
async function writeCsv(database: Database, file: SqlFile, path: string): Promise<number> {
  const empty = await emptyColumns(database, file);
  const columns = await database.texts(`select column_name from (describe ${readSql(file)}\n)`);
  const values = columns.filter((column) => !empty.includes(column)).map(writtenColumn);
  const query = `select ${values} from (${readSql(file)}\n)`;
  try {
    const [rows] = await database.texts(`copy (${query}\n) to ${sqlString(path)} (format csv, header)`);
    return Number(rows);
  } catch (error) {
    throw refusalIn(error);
  }
}

/** The files of a GTFS feed, but for those without rows. DuckDB writes each to disk, from where it is streamed. */
export async function* files({ database, progress }: Timetable): AsyncGenerator<OutputFile> {
  await requireCoordinates(database, 'GTFS');
  await prepare(database);
  const path = join(database.scratch, 'gtfs.csv');
  for (const file of FILES) {
    const name = `${basename(file, '.sql')}.txt`;
    progress(name);
    const rows = await writeCsv(database, file, path);
    if (rows > 0) yield { name, content: createReadStream(path, 'utf8') };
    rmSync(path);
  }
}
