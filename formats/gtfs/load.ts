import { posix } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { withLargeSheet } from '../../base/csv/large-sheet.js';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { isHidden } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { type NotCarried, storeNotCarried } from '../not-carried.js';
import type { Read } from '../reader.js';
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

async function refuseRepeats(database: Database, member: Member, table: string, key: string): Promise<void> {
  const [repeat] = await database.rows<{ value: string; rows: number[] }>(
    `select concat_ws(', ', ${key}) as value, [min(row_number), max(row_number)] as rows from ${table} group by ${key} having count(*) > 1 order by rows limit 1`,
  );
  if (repeat)
    throw badInput(
      `${member.place}, rows ${repeat.rows.join(' and ')}: both have the ${key} "${repeat.value}". Keep one.`,
    );
}

/** Gives the number of rows. */
async function loadTable(
  database: Database,
  member: Member,
  notCarried: NotCarried,
  progress: (text: string) => void,
): Promise<number> {
  const name = tableOf(member);
  const table = `source.gtfs_${name}`;
  const known = (await database.columnsOf(table)).slice(1);
  const required = TABLES[name]?.required.split(' ') ?? [];
  const columns = { required, optional: known.filter((column) => !required.includes(column)), hasLookalikes: true };
  const reading = (share: number): void => progress(`${name}.txt ${Math.min(100, Math.round(100 * share))}%`);
  await withLargeSheet(database, member, columns, reading, async (names, rows) => {
    progress(`${name}.txt, storing its rows`);
    const read = names.flatMap((column, index) => (known.includes(column) ? `c${index} as ${column}` : []));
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
  const { key } = TABLES[name] ?? {};
  if (key) await refuseRepeats(database, member, table, key);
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
  let total = 0;
  for (const [name, { mayBeAbsent }] of Object.entries(TABLES)) {
    const [member, other] = members.filter((each) => tableOf(each) === name);
    if (other) throw badInput(`${bundle.path} holds several feeds: it has both ${member?.name} and ${other.name}.`);
    if (!member && !mayBeAbsent) throw badInput(`${bundle.path} looks like GTFS, but has no ${name}.txt.`);
    if (member && (member.size > 0 || !mayBeAbsent)) total += await loadTable(database, member, notCarried, progress);
  }
  for (const member of members.filter((each) => !Object.hasOwn(TABLES, tableOf(each)))) {
    progress(member.name);
    const rows = await countRows(member);
    if (rows > 0) notCarried.set(posix.basename(member.name), rows);
  }
  const strays = await database.count('source.gtfs_stop_times anti join source.gtfs_trips using (trip_id)');
  if (strays > 0) notCarried.set('stop times of unknown trips', strays);
  await storeNotCarried(database, notCarried);
  await database.insert(
    'source.gtfs_route_types',
    ROUTE_TYPES.map(([first_type, last_type, mode, submode]) => ({ first_type, last_type, mode, submode })),
  );
  return { rows: total, files: members.map(({ name }) => name), isSynthetic: false };
}
