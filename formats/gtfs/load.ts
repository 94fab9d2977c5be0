import { rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { findTable } from '../../base/csv/header.js';
import { type Database, sqlString } from '../../base/database.js';
import { badInput, messageOf } from '../../base/failure.js';
import { type Bundle, isHidden, type Member, readWhole } from '../../base/files/bundle.js';
import { decodeText } from '../../base/files/text-file.js';
import type { Extras } from '../../timetable/extras.js';
import { ROUTE_TYPES } from './route-types.js';

/** The columns that each file must have, and those that tell its rows apart. schemas/gtfs.sql has all that are read. */
const TABLES: Record<string, { required: string; key?: string; mayBeAbsent?: true }> = {
  agency: { required: 'agency_name', key: 'agency_id' },
  stops: { required: 'stop_id', key: 'stop_id' },
  routes: { required: 'route_id route_type', key: 'route_id' },
  trips: { required: 'route_id service_id trip_id', key: 'trip_id' },
  stop_times: { required: 'trip_id stop_sequence', key: 'trip_id, stop_sequence' },
  calendar: {
    required: 'service_id monday tuesday wednesday thursday friday saturday sunday start_date end_date',
    key: 'service_id',
    mayBeAbsent: true,
  },
  calendar_dates: { required: 'service_id date exception_type', mayBeAbsent: true },
  frequencies: { required: 'trip_id start_time end_time headway_secs', mayBeAbsent: true },
};

const tableOf = ({ name }: Member): string =>
  posix
    .basename(name)
    .toLowerCase()
    .replace(/\.txt$/, '');

/** Reads a file into `memory.sheet`, whose columns are c0, c1 and so on, and gives their names. */
async function readSheet(database: Database, member: Member, known: string[], scratch: string): Promise<string[]> {
  const required = TABLES[tableOf(member)]?.required.split(' ') ?? [];
  const text = decodeText(await readWhole(member));
  const table = findTable(member.place, text, {
    required,
    optional: known.filter((name) => !required.includes(name)),
    hasLookalikes: true,
  });
  const path = join(scratch, 'sheet.csv');
  writeFileSync(path, table.text);
  const columns = table.names.map((_, index) => `c${index}`);
  const options = `header = true, auto_detect = false, null_padding = true, parallel = false, delim = ${sqlString(table.separator)}, columns = {${columns.map((name) => `${name}: varchar`)}}`;
  try {
    await database.run(`
      create or replace table memory.sheet as
      select * from (select nullif(trim(columns(*)), '') from read_csv(${sqlString(path.replace(/[[*?]/g, '[$&]'))}, ${options}))
      where coalesce(${columns}) is not null`);
  } catch (error) {
    const [, line] = /CSV Error on Line: (\d+)/.exec(messageOf(error)) ?? [];
    const cause =
      /Expected Number of Columns.*|Value with unterminated quote|Maximum line size.*/.exec(messageOf(error))?.[0] ??
      'it is not valid CSV';
    throw line
      ? badInput(
          `${member.place}:${Number(line) + table.line - 1}: ${cause}. Put quotes around any value that holds "${table.separator}".`,
        )
      : error;
  } finally {
    rmSync(path);
  }
  return table.names;
}

async function refuseRepeats(database: Database, member: Member, table: string, key: string): Promise<void> {
  const [repeat] = await database.rows<{ value: string; rows: number[] }>(
    `select concat_ws(', ', ${key}) as value, list_sort(list(row_number)) as rows from ${table} group by ${key} having count(*) > 1 order by rows limit 1`,
  );
  if (repeat)
    throw badInput(
      `${member.place}, rows ${repeat.rows.slice(0, 2).join(' and ')}: both have the ${key} "${repeat.value}". Keep one.`,
    );
}

async function loadTable(database: Database, member: Member, scratch: string, extras: Extras): Promise<void> {
  const name = tableOf(member);
  const table = `source.gtfs_${name}`;
  const known = (await database.columnsOf(table)).slice(1);
  const names = await readSheet(database, member, known, scratch);
  const read = names.flatMap((column, index) => (known.includes(column) ? `c${index} as ${column}` : []));
  await database.run(`insert into ${table} by name select rowid + 1 as row_number, ${read} from memory.sheet`);
  const { key } = TABLES[name] ?? {};
  if (key) await refuseRepeats(database, member, table, key);

  const { rows, ...filled } = await database.row<Record<string, number>>(
    'select count(*) as rows, count(columns(*)) from memory.sheet',
  );
  extras.rows += rows ?? 0;
  for (const [index, count] of Object.values(filled).entries()) {
    if (count > 0 && !known.includes(names[index] ?? '')) extras.notCarried.set(`${name}.${names[index]}`, count);
  }
}

/** The lines below the header that are not empty. A file that is not a table counts as one thing. */
async function countRows(member: Member): Promise<number> {
  if (!/\.txt$/i.test(member.name)) return 1;
  let rows = -1;
  for await (const line of createInterface({
    input: Readable.from(member.bytes()),
    crlfDelay: Number.POSITIVE_INFINITY,
  }))
    if (/\w/.test(line)) rows += 1;
  return rows;
}

/** Loads a feed into the source store's gtfs_ tables, through DuckDB's CSV reader. `scratch` is a folder for one file at a time. */
export async function loadGtfs(
  bundle: Bundle,
  database: Database,
  scratch: string,
  progress: (file: string) => void,
): Promise<Extras> {
  const members = bundle.members.filter(({ name }) => !isHidden(name) && !name.endsWith('/'));
  const extras: Extras = { files: members.map(({ name }) => name), rows: 0, places: new Map(), notCarried: new Map() };
  for (const [name, { mayBeAbsent }] of Object.entries(TABLES)) {
    const [member, other] = members.filter((each) => tableOf(each) === name);
    if (other) throw badInput(`${bundle.path} holds several feeds: it has both ${member?.name} and ${other.name}.`);
    if (!member && !mayBeAbsent) throw badInput(`${bundle.path} looks like GTFS, but has no ${name}.txt.`);
    progress(`${name}.txt`);
    if (member && (member.size > 0 || !mayBeAbsent)) await loadTable(database, member, scratch, extras);
  }
  for (const member of members.filter((each) => !Object.hasOwn(TABLES, tableOf(each)))) {
    const rows = await countRows(member);
    if (rows > 0) extras.notCarried.set(posix.basename(member.name), rows);
  }
  const strays = await database.count('source.gtfs_stop_times anti join source.gtfs_trips using (trip_id)');
  if (strays > 0) extras.notCarried.set('stop times of unknown trips', strays);
  await database.run('drop table memory.sheet');
  await database.insert(
    'source.gtfs_route_types',
    ROUTE_TYPES.map(([first_type, last_type, mode, submode]) => ({ first_type, last_type, mode, submode })),
  );
  return extras;
}
