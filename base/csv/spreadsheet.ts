// Reads a small table whole, as spreadsheets save it: with any usual separator, a title, and empty rows and columns.
import { badInput } from '../failure.js';
import { readTextFile } from '../files/text-file.js';
import { figure } from '../wording.js';
import { type Columns, columnName, type Header, HeaderSearch, refuseIfTooWide, withLineFeeds } from './header.js';
import { RowReader, unquoted } from './rows.js';

export interface SheetRow {
  line: number;
  /** The values of the filled cells, by their column from 0. */
  values: Map<number, string>;
}

export interface Sheet {
  path: string;
  header: Header;
  /** Those below the header that have a filled cell. */
  rows: SheetRow[];
}

/** The file may be far larger than its values, since a spreadsheet saves a separator for each empty cell. */
const MOST_FILE_MEGABYTES = 100;
const MOST_VALUE_MEGABYTES = 5;
const MOST_ROWS = 250_000;

const tidyValue = (cell: string): string => unquoted(cell).replace(/\s+/g, ' ').normalize();

/** Where two tables were pasted together, the header comes again. */
function isHeader(values: Map<number, string>, { names }: Header, required: string[]): boolean {
  const areHeadings = [...values].every(([column, value]) => columnName(value) === names[column]);
  return areHeadings && values.size >= required.length;
}

export function readSpreadsheet(path: string, columns: Columns): Sheet {
  const search = new HeaderSearch(path, columns);
  const found = search.find(withLineFeeds(readTextFile(path, MOST_FILE_MEGABYTES)));
  if (!found) throw search.failure;
  const { header, text } = found;
  const reader = new RowReader(path, header.separator, header.line);
  const rows: SheetRow[] = [];
  let size = 0;
  for (const row of reader.read(text)) {
    if (row.line === header.line) continue;
    refuseIfTooWide(path, header, row);
    const values = new Map([...row.cells].map(([column, cell]) => [column, tidyValue(cell)]));
    if (!isHeader(values, header, columns.required)) rows.push({ line: row.line, values });
    for (const value of values.values()) size += value.length + 1;
    if (size > MOST_VALUE_MEGABYTES * 2 ** 20 || rows.length > MOST_ROWS)
      throw badInput(
        `${path}:${row.line}: the table is larger than the limit of ${MOST_VALUE_MEGABYTES} MB of values or ${figure(MOST_ROWS)} rows.`,
      );
  }
  reader.finish();
  return { path, header, rows };
}
