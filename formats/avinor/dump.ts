import { posix } from 'node:path';
import { badInput } from '../../pipeline/failure.js';
import { type Bundle, type Member, xmlMembers } from '../files/bundle.js';
import { type Feed, type FlightRow, type ResponseHead, readResponse } from './response.js';

export interface DumpFile extends ResponseHead {
  name: string;
}

export interface DumpSink {
  row(feed: Feed, file: string, line: number, row: FlightRow): void;
  file?(name: string, index: number, count: number): void;
}

/** Dumps of different days would give each retimed flight twice. */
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

/** Streams every row of a dump into `sink`, file by file in name order. */
export async function readDump(bundle: Bundle, sink: DumpSink): Promise<DumpFile[]> {
  const members = xmlMembers(bundle);
  if (members.length === 0) throw badInput(`${bundle.path} holds no .xml or .xml.gz file.`);
  refuseSeveralDumps(bundle, members);

  const files: DumpFile[] = [];
  for (const { name, place, bytes } of members) {
    sink.file?.(name, files.length, members.length);
    const [first] = files;
    let feed: Feed;
    const head = await readResponse(place, bytes(), {
      begin(found: Feed): void {
        feed = found;
        if (first && first.feed !== feed) {
          throw badInput(
            `${bundle.path} mixes Avinor's two feeds: ${first.name} is the ${first.feed} feed, and ${name} the ${feed} feed.\nKeep one feed to a dump.`,
          );
        }
      },
      row: (row, line) => sink.row(feed, name, line, row),
    });
    files.push({ ...head, name });
  }
  return files;
}
