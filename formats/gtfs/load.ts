// Loads a GTFS feed into the gtfs_ tables of the source store, and counts the files and columns that are not read.
// Those counts are called "not carried", since such data does not reach the timetable. A `Member` is one file of the
// feed.
import { posix } from 'node:path';
import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { badInput, EXIT, Failure } from '../../base/failure.js';
import { isHidden } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import { sideBySide } from '../../base/side-by-side.js';
import { readSchema } from '../../base/table-definitions.js';
import { counted } from '../../base/wording.js';
import { type NotCarried, storeNotCarried } from '../not-carried.js';
import type { Read, ReadWarning } from '../reader.js';
import { mendReferences } from '../references/mend.js';
import { type GtfsFile, loadTable, undoLoadTable } from './load-table.js';
import { refuseMisnamedFile } from './misspelt.js';
import { REFERENCES } from './references.js';
import { ROUTE_TYPES } from './route-types.js';

interface FeedFile extends GtfsFile {
  mayBeAbsent?: true;
  /** Set if no journey depends on the file. If it is broken, the feed is then used without it. */
  mayBeLeftOut?: true;
}

const WEEKDAY_COLUMNS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

const FILES: FeedFile[] = [
  { name: 'agency', required: ['agency_name'], key: ['agency_id'] },
  { name: 'stops', required: ['stop_id'], key: ['stop_id'] },
  { name: 'routes', required: ['route_id', 'route_type'], key: ['route_id'] },
  { name: 'trips', required: ['route_id', 'service_id', 'trip_id'], key: ['trip_id'] },
  { name: 'stop_times', required: ['trip_id', 'stop_sequence'], key: ['trip_id', 'stop_sequence'] },
  {
    name: 'calendar',
    required: ['service_id', ...WEEKDAY_COLUMNS, 'start_date', 'end_date'],
    key: ['service_id'],
    mayBeAbsent: true,
  },
  {
    name: 'calendar_dates',
    required: ['service_id', 'date', 'exception_type'],
    key: ['service_id', 'date'],
    mayBeAbsent: true,
  },
  {
    name: 'frequencies',
    required: ['trip_id', 'start_time', 'end_time', 'headway_secs'],
    key: ['trip_id', 'start_time'],
    mayBeAbsent: true,
  },
  {
    name: 'shapes',
    required: ['shape_id', 'shape_pt_lat', 'shape_pt_lon', 'shape_pt_sequence'],
    key: ['shape_id', 'shape_pt_sequence'],
    mayBeAbsent: true,
    mayBeLeftOut: true,
  },
  {
    name: 'transfers',
    required: ['transfer_type'],
    key: ['from_stop_id', 'to_stop_id', 'from_trip_id'],
    mayBeAbsent: true,
    mayBeLeftOut: true,
  },
];

/** "stops" for feed/Stops.txt. */
const nameOf = (member: Member): string =>
  posix
    .basename(member.name)
    .toLowerCase()
    .replace(/\.txt$/, '');

function memberOf(file: FeedFile, members: Member[], feedPath: string): Member | undefined {
  const [member, other] = members.filter((each) => nameOf(each) === file.name);
  if (other)
    throw badInput(
      `${feedPath} holds several feeds: it has both ${member?.name} and ${other.name}. Give each feed as an input of its own.`,
    );
  if (!member && !file.mayBeAbsent)
    throw badInput(`${feedPath} looks like GTFS, but has no ${file.name}.txt. Add that file, or get the feed again.`);
  return member;
}

/** The lines that have a letter or a digit. The encoding does not matter for that. */
async function countFilledLines(member: Member): Promise<number> {
  let lines = 0;
  let isCounted = false;
  for await (const chunk of member.bytes()) {
    // A match is a line's first letter or digit with the rest of that line, or else the end of a line.
    for (const [match] of chunk.toString('latin1').matchAll(/\w[^\r\n]*|[\r\n]+/g)) {
      const isFilled = /^\w/.test(match);
      if (isFilled && !isCounted) lines += 1;
      isCounted = isFilled;
    }
  }
  return lines;
}

/** The rows below the header. A file that is not a table counts as one row. */
const countRows = async (member: Member): Promise<number> =>
  /\.txt$/i.test(member.name) ? (await countFilledLines(member)) - 1 : 1;

function repeatsWarning(fileName: string, repeats: number): ReadWarning {
  const verb = repeats === 1 ? 'repeats' : 'repeat';
  const message = `${fileName} has ${counted(repeats, 'row')} that only ${verb} another. Each is read once.`;
  return { kind: 'repeated_rows', subject: fileName, message };
}

/** Refuses the feed if a stop time has too many values and no known trip. Nothing then says which trip to leave out. */
async function refuseStrayStopTime(database: Database, feedPath: string): Promise<void> {
  const { row_number } = await database.rowOf('formats/gtfs/stray_stop_times.sql');
  if (row_number === null) return;
  throw badInput(
    `${feedPath}: stop_times.txt, data row ${row_number} has more values than the header, and no known trip. Put quotes around any that holds the separator.`,
  );
}

interface LoadedFile {
  rows: number;
  warning?: ReadWarning;
  /** Set if the file is broken, and the feed is used without it. */
  leftOut?: Member;
  /** How many rows fill each column that is not read, by a name such as `stops.stop_desc`. */
  unreadColumns?: [string, number][];
}

async function loadFile(
  database: Database,
  file: FeedFile,
  member: Member | undefined,
  progress: (text: string) => void,
): Promise<LoadedFile> {
  if (!member) return { rows: 0 };
  const fileName = `${file.name}.txt`;
  try {
    const { rows, repeats, unreadColumns } = await loadTable(database, member, file, progress);
    return {
      rows,
      warning: repeats > 0 ? repeatsWarning(fileName, repeats) : undefined,
      unreadColumns: [...unreadColumns].map(([column, filled]) => [`${file.name}.${column}`, filled]),
    };
  } catch (error) {
    if (!(error instanceof Failure) || error.status !== EXIT.badInput) throw error;
    // A file without even a header is as good as absent.
    if (file.mayBeAbsent && (await countFilledLines(member)) === 0) return { rows: 0 };
    if (!file.mayBeLeftOut) throw error;
    await undoLoadTable(database, file);
    const warning = { kind: 'unread_file', subject: fileName, message: `${error.message} The file is left out.` };
    return { rows: 0, warning, leftOut: member };
  }
}

export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  for (const schema of ['schemas/gtfs.sql', 'schemas/timetable-source.sql'])
    await defineSchema(database, readSchema(schema));
  const members = bundle.members.filter(({ name }) => !isHidden(name) && !name.endsWith('/'));
  const unread = members.filter((member) => !FILES.some(({ name }) => name === nameOf(member)));
  await refuseMisnamedFile(unread, members.filter((member) => !unread.includes(member)).map(nameOf));
  const notCarried: NotCarried = new Map();
  const warnings: ReadWarning[] = [];
  let total = 0;

  const files = await sideBySide(database, FILES, (own, file) =>
    loadFile(own, file, memberOf(file, members, bundle.path), progress),
  );
  for (const { rows, warning, leftOut, unreadColumns = [] } of files) {
    total += rows;
    if (warning) warnings.push(warning);
    if (leftOut) unread.push(leftOut);
    for (const [column, filled] of unreadColumns) notCarried.set(column, filled);
  }
  warnings.push(...(await mendReferences(database, REFERENCES)));
  await refuseStrayStopTime(database, bundle.path);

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
