// Reads a table of any size as a stream, as spreadsheets save it: in any usual encoding, and perhaps below a title.
import { badInput } from '../failure.js';
import type { Member } from '../files/member.js';
import { streamText } from '../files/text-file.js';
import { type Columns, type Header, HeaderSearch, withLineFeeds } from './header.js';
import { type Row, RowReader } from './rows.js';

export interface StreamedSheet {
  place: string;
  header: Header;
  /** The text from the header on, in pieces of whole lines that end with line feeds. */
  pieces: AsyncIterable<string>;
}

const PIECE_LENGTH = 1 << 17;
const LONGEST_LINE = 2_000_000;

/** Control characters become spaces, since no format that we write can hold them. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds
const CONTROL = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

/** Where the last whole line ends. A carriage return at the very end does not count, as a line feed may follow it. */
function endOfLines(text: string): number {
  return text.lastIndexOf('\n') + 1 || text.lastIndexOf('\r', text.length - 2) + 1;
}

async function* wholeLines(place: string, chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let waiting = '';
  for await (const chunk of chunks) {
    waiting += chunk;
    if (waiting.length < PIECE_LENGTH) continue;
    const end = endOfLines(waiting);
    if (end > 0) yield withLineFeeds(waiting.slice(0, end));
    waiting = waiting.slice(end);
    if (waiting.length > LONGEST_LINE) throw badInput(`${place} has a line longer than the limit of 2 MB.`);
  }
  yield withLineFeeds(waiting);
}

async function* withoutControls(first: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield first.replace(CONTROL, ' ');
  for await (const piece of rest) yield piece.replace(CONTROL, ' ');
}

/**
 * Finds the header, and lets `work` read on from there. `progress` is told the share of the file that has been read.
 */
export async function withStreamedSheet<Result>(
  member: Member,
  columns: Columns,
  progress: (share: number) => void,
  work: (sheet: StreamedSheet) => Promise<Result>,
): Promise<Result> {
  const { place } = member;
  const search = new HeaderSearch(place, columns);
  const pieces = wholeLines(place, streamText(member, progress));
  for await (const piece of pieces) {
    const found = search.find(piece);
    if (found) return await work({ place, header: found.header, pieces: withoutControls(found.text, pieces) });
  }
  throw search.failure;
}

/** The rows below the header that have a filled cell, a batch at a time. */
export async function* rowBatches({ place, header, pieces }: StreamedSheet): AsyncGenerator<Row[]> {
  const reader = new RowReader(place, header.separator, header.line);
  for await (const piece of pieces) yield [...reader.read(piece)].filter(({ line }) => line > header.line);
  reader.finish();
}
