// A dump is one night's responses from one of Avinor's feeds, usually a file for each airport.
import { posix } from 'node:path';
import { badInput } from '../../base/failure.js';
import { xmlMembers } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import type { Feed, FlightRow } from './fields.js';
import { type ResponseHead, readResponse } from './response.js';

export interface DumpFile extends ResponseHead {
  name: string;
}

/** Rows as the text of a CSV file, which is the cheapest way to hand them to DuckDB. */
export interface RowBatch {
  feed: Feed;
  count: number;
  /** Each row is its number in the dump, the place of its file in `files` from 1, its line, and its fields. */
  rows: string;
  files: string[];
}

const ROWS_PER_BATCH = 8192;
/** XML text cannot hold these two characters, so no field needs an escape. */
export const FIELD_END = '\x01';
export const QUOTE = '\x02';

/** Only a field with a line break needs quotes, and few have one. */
function csvOf(fields: FlightRow): string {
  const text = fields.join(FIELD_END);
  if (!text.includes('\n') && !text.includes('\r')) return text;
  return fields.map((field) => field && QUOTE + field + QUOTE).join(FIELD_END);
}

/** Two files with one name are from different days, and would give each retimed flight twice. */
function refuseSeveralDumps(bundle: Bundle, members: Member[]): void {
  const seen = new Map<string, string>();
  for (const { name } of members) {
    const other = seen.get(posix.basename(name));
    if (other)
      throw badInput(
        `${bundle.path} seems to hold several dumps: it has both ${other} and ${name}.\nGive one of them.`,
      );
    seen.set(posix.basename(name), name);
  }
}

/** The files of a dump, in name order. */
function dumpMembers(bundle: Bundle): Member[] {
  const members = xmlMembers(bundle);
  if (members.length === 0)
    throw badInput(
      `${bundle.path} holds no .xml or .xml.gz file. Give a dump of Avinor's flights, a GTFS feed or a NeTEx delivery.`,
    );
  refuseSeveralDumps(bundle, members);
  return members;
}

function refuseMixedFeeds(path: string, [first, ...others]: DumpFile[]): void {
  const odd = others.find(({ feed }) => feed !== first?.feed);
  if (first && odd) {
    throw badInput(
      `${path} mixes Avinor's two feeds: ${first.name} is the ${first.feed} feed, and ${odd.name} the ${odd.feed} feed.\nKeep one feed to a dump.`,
    );
  }
}

async function readBatches(members: Member[], take: (batch: RowBatch) => void): Promise<DumpFile[]> {
  const files: DumpFile[] = [];
  let feed: Feed = 'scheduled';
  const rows: string[] = [];
  const names: string[] = [];
  let rowId = 0;

  function flush(): void {
    if (rows.length === 0) return;
    take({ feed, count: rows.length, rows: rows.join('\n'), files: names.splice(0) });
    rows.length = 0;
  }

  for (const { name, place, bytes } of members) {
    const head = await readResponse(place, bytes(), {
      begin(found: Feed): void {
        if (found !== feed) flush();
        feed = found;
      },
      row(fields: FlightRow, line: number): void {
        if (names.at(-1) !== name) names.push(name);
        rows.push(`${++rowId}${FIELD_END}${names.length}${FIELD_END}${line}${FIELD_END}${csvOf(fields)}`);
        if (rows.length === ROWS_PER_BATCH) flush();
      },
    });
    files.push({ ...head, name });
  }
  flush();
  return files;
}

/** Streams every row of a dump into `take`, a batch at a time. */
export async function readDump(bundle: Bundle, take: (batch: RowBatch) => void): Promise<DumpFile[]> {
  const files = await readBatches(dumpMembers(bundle), take);
  refuseMixedFeeds(bundle.path, files);
  return files;
}
