import { posix } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { withLargeSheet } from '../../base/csv/large-sheet.js';
import type { Database } from '../../base/database.js';
import { badInput, EXIT, Failure } from '../../base/failure.js';
import { isHidden, readWhole } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { counted } from '../../base/wording.js';
import { type NotCarried, storeNotCarried } from '../not-carried.js';
import type { Read } from '../reader.js';
import { ROUTE_TYPES } from './route-types.js';

/** The columns that each file must have, and those by which a repeat is found. schemas/gtfs.sql has all that are read. */
const TABLES: Record<string, { required: string; key: string; mayBeAbsent?: true; mayBeUnread?: true }> = {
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
  calendar_dates: { required: 'service_id date exception_type', key: 'service_id, date', mayBeAbsent: true },
  frequencies: { required: 'trip_id start_time end_time headway_secs', key: 'trip_id, start_time', mayBeAbsent: true },
  shapes: {
    required: 'shape_id shape_pt_lat shape_pt_lon shape_pt_sequence',
    key: 'shape_id, shape_pt_sequence',
    mayBeAbsent: true,
    mayBeUnread: true,
  },
  transfers: {
    required: 'transfer_type',
    key: 'from_stop_id, to_stop_id, from_trip_id',
    mayBeAbsent: true,
    mayBeUnread: true,
  },
};

/** A row with up to this many values too many costs only its own trips. */
const SPARE_VALUES = 4;

/** Its values may have moved, so that nothing says which trip lacks a stop. */
const STRAY_ROW = `
  select min(row_number)::varchar from source.gtfs_stop_times anti join source.gtfs_trips using (trip_id) where surplus is not null having count(*) > 0`;

const isBlank = async (member: Member): Promise<boolean> =>
  member.size < 16 && !/\w/.test(String(await readWhole(member)));

const tableOf = ({ name }: Member): string =>
  posix
    .basename(name)
    .toLowerCase()
    .replace(/\.txt$/, '');

/** An identical row is one row. Gives how many there were. Rows that differ under one key are for the import to judge. */
async function dropRepeats(database: Database, table: string, key: string, columns: string[]): Promise<number> {
  const [count] = await database.texts(`
    delete from ${table} where row_number in (
      select row_number from ${table}
      where hash(${key}) in (select hash(${key}) from ${table} group by all having count(*) > 1)
      qualify row_number > min(row_number) over (partition by ${columns})
    )`);
  return Number(count);
}

type Warnings = NonNullable<Read['warnings']>;

/** Gives the number of rows. */
async function loadTable(
  database: Database,
  member: Member,
  notCarried: NotCarried,
  warnings: Warnings,
  progress: (text: string) => void,
): Promise<number> {
  const name = tableOf(member);
  const table = `source.gtfs_${name}`;
  const stored = (await database.columnsOf(table)).slice(1);
  const known = stored.filter((column) => column !== 'surplus');
  const spare = stored.includes('surplus') ? SPARE_VALUES : 0;
  const required = TABLES[name]?.required.split(' ') ?? [];
  const columns = {
    required,
    optional: known.filter((column) => !required.includes(column)),
    hasLookalikes: true,
    spare,
  };
  const reading = (share: number): void => progress(`${name}.txt ${Math.min(100, Math.round(100 * share))}%`);
  await withLargeSheet(database, member, columns, reading, async (names, rows) => {
    progress(`${name}.txt, storing its rows`);
    const read = names.flatMap((column, index) => (known.includes(column) ? `c${index} as ${column}` : []));
    if (spare > 0)
      read.push(`coalesce(${Array.from({ length: spare }, (_, more) => `c${names.length + more}`)}) as surplus`);
    // So that the file is read once, each row notes which of the other columns it fills.
    const filled = names.map((column, index) => (known.includes(column) ? "'0'" : `if(c${index} is null, '0', '1')`));
    await database.run(`
      alter table ${table} add column filled varchar;
      insert into ${table} by name select row_number() over () as row_number, ${read}, concat(${filled}) as filled from (${rows})`);
    const counts = await database.rows<{ place: number; total: number }>(`
      select place, sum(rows) as total
      from (select filled, count(*) as rows from ${table} group by all), range(${names.length}) as places (place)
      where filled[place + 1] = '1' group by all order by all`);
    for (const { place, total } of counts) notCarried.set(`${name}.${names[place]}`, total);
    await database.run(`alter table ${table} drop column filled`);
  });
  const repeats = await dropRepeats(database, table, TABLES[name]?.key ?? '', stored);
  const message = `${name}.txt has ${counted(repeats, 'row')} that only ${repeats === 1 ? 'repeats' : 'repeat'} another. Each is read once.`;
  if (repeats > 0) warnings.push({ kind: 'repeated_rows', subject: `${name}.txt`, message });
  return database.count(table);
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

/** Streams a feed into the source store's gtfs_ tables, through DuckDB's CSV reader. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  for (const schema of ['schemas/gtfs.sql', 'schemas/timetable-source.sql'])
    await defineSchema(database, readSchema(schema));
  const members = bundle.members.filter(({ name }) => !isHidden(name) && !name.endsWith('/'));
  const notCarried: NotCarried = new Map();
  const warnings: Warnings = [];
  const unread = members.filter((each) => !Object.hasOwn(TABLES, tableOf(each)));
  let total = 0;
  for (const [name, { mayBeAbsent, mayBeUnread }] of Object.entries(TABLES)) {
    const [member, other] = members.filter((each) => tableOf(each) === name);
    if (other) throw badInput(`${bundle.path} holds several feeds: it has both ${member?.name} and ${other.name}.`);
    if (!member && !mayBeAbsent) throw badInput(`${bundle.path} looks like GTFS, but has no ${name}.txt.`);
    if (!member || (mayBeAbsent && (await isBlank(member)))) continue;
    total += await loadTable(database, member, notCarried, warnings, progress).catch(async (error: unknown) => {
      // No journey depends on it, so a broken one costs only itself.
      if (!mayBeUnread || !(error instanceof Failure) || error.status !== EXIT.badInput) throw error;
      await database.run(`alter table source.gtfs_${name} drop column if exists filled`);
      warnings.push({ kind: 'unread_file', subject: `${name}.txt`, message: `${error.message} The file is left out.` });
      unread.push(member);
      return 0;
    });
  }
  const [stray] = await database.texts(STRAY_ROW);
  if (stray)
    throw badInput(
      `${bundle.path}: stop_times.txt, row ${stray} has more values than the header, and no known trip. Put quotes around any that holds the separator.`,
    );
  for (const member of unread) {
    progress(member.name);
    const rows = await countRows(member);
    if (rows > 0) notCarried.set(posix.basename(member.name), rows);
  }
  await storeNotCarried(database, notCarried);
  await database.insert(
    'source.gtfs_route_types',
    ROUTE_TYPES.map(([first_type, last_type, mode, submode]) => ({ first_type, last_type, mode, submode })),
  );
  return { rows: total, files: members.map(({ name }) => name), isSynthetic: false, warnings };
}
