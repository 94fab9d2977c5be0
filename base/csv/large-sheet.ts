// Lets DuckDB query a table of any size as spreadsheets save it. DuckDB reads a plain copy of the file: UTF-8, with
// line feeds, from the header on. A large copy is cut into several files, which DuckDB reads side by side.
import { appendFileSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlPath, sqlString } from '../database.js';
import { badInput, messageOf } from '../failure.js';
import type { Member } from '../files/member.js';
import { removeInBackground } from '../files/scratch.js';
import { figure } from '../wording.js';
import { type Columns, columnLetters, type Header, refuseIfTooWide } from './header.js';
import { BAD_QUOTE } from './rows.js';
import { rowBatches, type StreamedSheet, withStreamedSheet } from './streamed-sheet.js';

export interface LargeSheet {
  /** A query of the rows that are not empty. An empty cell is null. */
  query: string;
  /**
   * The file's columns, each with the field of `query` that has its values. One that is always empty may be left out.
   */
  columns: { name: string; field: string }[];
  /** The fields of `query` that have the values beyond the header's last column. */
  surplusFields: string[];
}

export interface LargeSheetOptions extends Columns {
  /** How many values a row may have beyond the header's last column. */
  spare: number;
}

/**
 * DuckDB needs time and memory for each column, filled or not. A file with more than these is copied without the empty.
 */
const MOST_COLUMNS_COPIED_WHOLE = 40;
const MOST_FILLED_COLUMNS = 1000;

/** The size of one file of a copy that is cut. */
const PART_CHARACTERS = 8e6;

/**
 * DuckDB lets a quote that is never closed swallow the rest of the file. So each file of the copy ends with this row,
 * which makes that an error. Otherwise it is an empty row.
 */
const LAST_ROW = '\n"\u00a0"\n';

/**
 * The text of a copy, and which column of the file each of its columns is. `columns` is complete once `text` is read.
 */
interface Copy {
  text: AsyncIterable<string>;
  columns: number[];
}

function wholeCopy({ header, pieces }: StreamedSheet, spare: number): Copy {
  return { text: pieces, columns: Array.from({ length: header.names.length + spare }, (_, column) => column) };
}

/** A column joins the copy when its first value comes, so the earlier rows are shorter. Each row stays on its line. */
function copyOfFilledColumns(sheet: StreamedSheet, { required, spare }: LargeSheetOptions): Copy {
  const { place, header } = sheet;
  const columns = required.map((name) => header.names.indexOf(name));
  const positions = new Map(columns.map((column, position) => [column, position]));

  function positionOf(column: number, line: number): number {
    const position = positions.get(column) ?? columns.push(column) - 1;
    positions.set(column, position);
    if (columns.length > MOST_FILLED_COLUMNS)
      throw badInput(`${place}:${line}: more columns are filled than the limit of ${figure(MOST_FILLED_COLUMNS)}.`);
    return position;
  }

  async function* text(): AsyncGenerator<string> {
    yield required.join(header.separator);
    let lastLine = header.line;
    for await (const rows of rowBatches(sheet)) {
      let lines = '';
      for (const row of rows) {
        refuseIfTooWide(place, header, row, spare);
        const cells: string[] = [];
        for (const [column, cell] of row.cells) cells[positionOf(column, row.line)] = cell;
        lines += '\n'.repeat(row.line - lastLine) + cells.join(header.separator);
        lastLine = row.line;
      }
      yield lines;
    }
  }
  return { text: text(), columns };
}

/** Writes a copy into a folder, in files of about this many characters, and gives their paths. */
async function writeCopy({ text }: Copy, folder: string, partCharacters: number): Promise<string[]> {
  let path = join(folder, '0.csv');
  const paths = [path];
  let written = 0;
  for await (const piece of text) {
    if (written > partCharacters) {
      appendFileSync(path, LAST_ROW);
      path = join(folder, `${paths.length}.csv`);
      paths.push(path);
      appendFileSync(path, 'header\n');
      written = 0;
    }
    appendFileSync(path, piece);
    written += piece.length;
  }
  appendFileSync(path, LAST_ROW);
  return paths;
}

function sheetOfCopy(paths: string[], header: Header, columns: number[]): LargeSheet {
  const fieldOf = (column: number): string => `c${column}`;
  const fields = columns.map(fieldOf);
  const options = [
    'header = true',
    'auto_detect = false',
    'hive_partitioning = false',
    'null_padding = true',
    'parallel = false',
    `delim = ${sqlString(header.separator)}`,
    `columns = {${fields.map((field) => `${field}: varchar`)}}`,
  ];
  // DuckDB's trim looks up each character in Unicode's tables. In ASCII it removes only spaces, which few cells have.
  const mayHaveSpace = "prefix(columns(*), ' ') or suffix(columns(*), ' ') or strlen(columns(*)) > length(columns(*))";
  const cell = `if(${mayHaveSpace}, nullif(trim(columns(*)), ''), columns(*))`;
  const trimmed = `select ${cell} from read_csv([${paths.map(sqlPath)}], ${options})`;
  const inOrder = columns.toSorted((a, b) => a - b);
  return {
    query: `from (${trimmed}) where coalesce(${fields}) is not null`,
    columns: inOrder
      .filter((column) => column < header.names.length)
      .map((column) => ({ name: header.names[column] || `column ${columnLetters(column)}`, field: fieldOf(column) })),
    surplusFields: inOrder.filter((column) => column >= header.names.length).map(fieldOf),
  };
}

const CSV_ERROR = /CSV Error on Line: (\d+)/;

/** If `error` is DuckDB's complaint about the copy, gives one that names the line of the user's file. */
function explained(error: unknown, place: string, header: Header): unknown {
  const message = messageOf(error);
  const lineInCopy = CSV_ERROR.exec(message)?.[1];
  if (!lineInCopy) return error;
  const line = Number(lineInCopy) + header.line - 1;
  if (/unterminated quote|Maximum line size/.test(message)) return badInput(`${place}:${line}: ${BAD_QUOTE}.`);
  const cause = /Expected Number of Columns.*/.exec(message)?.[0] ?? 'it is not valid CSV';
  return badInput(`${place}:${line}: ${cause}. Put quotes around any value that holds "${header.separator}".`);
}

/**
 * The sheet's query can be run for as long as `work` lasts. If the query fails, `work` may be called a second time.
 */
export function withLargeSheet<Result>(
  database: Database,
  member: Member,
  options: LargeSheetOptions,
  progress: (share: number) => void,
  work: (sheet: LargeSheet) => Promise<Result>,
): Promise<Result> {
  const read = (partCharacters: number): Promise<Result> =>
    withStreamedSheet(member, options, progress, async (sheet) => {
      const { header } = sheet;
      const isWide = header.names.length > MOST_COLUMNS_COPIED_WHOLE;
      const copy = isWide ? copyOfFilledColumns(sheet, options) : wholeCopy(sheet, options.spare);
      const folder = mkdtempSync(join(database.scratch, 'sheet-'));
      let paths: string[] = [];
      try {
        paths = await writeCopy(copy, folder, partCharacters);
        return await work(sheetOfCopy(paths, header, copy.columns));
      } catch (error) {
        // A cut inside a quoted value is an error too. The uncut file tells whether there is a real one, and its line.
        if (paths.length > 1 && CSV_ERROR.test(messageOf(error))) return read(Number.POSITIVE_INFINITY);
        throw explained(error, member.place, header);
      } finally {
        removeInBackground(folder);
      }
    });
  return read(PART_CHARACTERS);
}
