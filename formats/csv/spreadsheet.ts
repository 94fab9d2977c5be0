import { parse } from 'csv-parse/sync';
import { badInput, messageOf } from '../../pipeline/failure.js';
import { readTextFile } from '../../pipeline/text-file.js';
import { nearMatches } from '../../pipeline/wording.js';

export interface SheetRow {
  place: string;
  /** Trimmed, by column; an empty cell is left out. */
  cells: Record<string, string>;
}

export interface Columns {
  required: string[];
  optional: string[];
}

interface Line {
  record: string[];
  info: { lines: number };
}

const SEPARATORS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 30;

const columnName = (heading: string): string =>
  heading
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
const isBlank = (record: string[]): boolean => record.every((cell) => cell.trim() === '');

function split(text: string, delimiter: string): Line[] {
  const options = {
    delimiter,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
    record_delimiter: ['\r\n', '\n', '\r'],
  };
  return parse(text, options) as unknown as Line[];
}

/** The line that names most of the columns, and the separator that makes it do so. */
function findHeader(text: string, known: string[]): { separator: string; line: number; names: string[] } {
  const candidates = text.split(/\r\n|\n|\r/, HEADER_WITHIN_LINES).flatMap((row, index) =>
    SEPARATORS.map((separator) => {
      const names = row.replaceAll('"', '').split(separator).map(columnName);
      return { separator, line: index + 1, names, score: known.filter((name) => names.includes(name)).length };
    }),
  );
  return candidates.reduce((best, candidate) => (candidate.score > best.score ? candidate : best));
}

function checkHeader(place: string, names: string[], { required, optional }: Columns): void {
  const missing = required.filter((name) => !names.includes(name));
  if (missing.length > 0)
    throw badInput(`${place}: the header lacks ${missing.join(', ')}. It needs the columns ${required.join(', ')}.`);
  const known = [...required, ...optional];
  const twice = known.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw badInput(`${place}: the header has two columns called ${twice}.`);
  const absent = optional.filter((name) => !names.includes(name));
  for (const name of names.filter((other) => other.length > 2 && !known.includes(other))) {
    const [meant] = nearMatches(name, absent).filter((near) => near[0] === name[0]);
    if (meant) throw badInput(`${place}: the column "${name}" looks like a misspelling of ${meant}. Rename it.`);
  }
}

/** Reads a table as spreadsheets save it: any usual separator, a title above the header, empty rows, extra columns. */
export function readSpreadsheet(path: string, columns: Columns): SheetRow[] {
  const text = readTextFile(path);
  if (text.startsWith('PK\x03\x04')) throw badInput(`${path} is a workbook. Save it as CSV.`);
  const header = findHeader(text, [...columns.required, ...columns.optional]);
  checkHeader(`${path}:${header.line}`, header.names, columns);

  let lines: Line[];
  try {
    lines = split(
      text
        .split(/\r\n|\n|\r/)
        .slice(header.line - 1)
        .join('\n'),
      header.separator,
    );
  } catch (error) {
    throw badInput(`${path}: ${messageOf(error)}.`);
  }
  const names = lines[0]?.record.map(columnName) ?? [];
  const isHeader = (record: string[]): boolean => record.map(columnName).join() === names.join();
  return lines
    .filter(({ record }) => !isBlank(record) && !isHeader(record))
    .map(({ record, info }) => {
      const place = `${path}:${header.line - 1 + info.lines}`;
      if (!isBlank(record.slice(names.length))) {
        throw badInput(
          `${place}: the row has more cells than the header. Put quotes around any value that holds "${header.separator}".`,
        );
      }
      const cells = names.map((name, index) => [name, record[index]?.replace(/\s+/g, ' ').trim().normalize()]);
      return { place, cells: Object.fromEntries(cells.filter(([, cell]) => cell)) };
    });
}
