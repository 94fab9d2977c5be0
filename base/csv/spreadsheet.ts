import { parse } from 'csv-parse/sync';
import { badInput, messageOf } from '../failure.js';
import { readTextFile } from '../files/text-file.js';
import { type Columns, columnName, findTable } from './header.js';

export interface SheetRow {
  place: string;
  /** Trimmed, by column; an empty cell is left out. */
  cells: Record<string, string>;
}

interface Line {
  record: string[];
  info: { lines: number };
}

const isBlank = (record: string[]): boolean => record.every((cell) => cell.trim() === '');

function split(text: string, delimiter: string): Line[] {
  const options = {
    delimiter,
    info: true,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== '\t',
  };
  return parse(text, options) as unknown as Line[];
}

/** Reads a table as spreadsheets save it: any usual separator, a title above the header, empty rows, extra columns. */
export function readSpreadsheet(path: string, columns: Columns): SheetRow[] {
  const header = findTable(path, readTextFile(path), columns);
  let lines: Line[];
  try {
    lines = split(header.text, header.separator);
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
