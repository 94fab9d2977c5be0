// The one way in for the tables that people type: airports, airlines, the authority, extra flights, quays, transfers and
// accepted findings. Each cell is either understood or refused, and no filled column is ignored in silence.
import { lacksColumns } from '../../base/csv/header.js';
import { readSpreadsheet, type Sheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import type { Column, Columns, Values } from './column.js';
import { checkUnknownColumns, type OnNote } from './unknown-columns.js';

export interface TableForm<Required extends Columns, Optional extends Columns> {
  /** The columns that each row must fill. */
  required: Required;
  optional: Optional;
  /** Optional columns whose cells may be empty, but whose headings must be there. */
  requiredHeadings?: string[];
  /** The other columns of a table that rutefly wrote for the user to fill in. They are not read, and get no note. */
  ours?: string[];
}

export interface TypedRow<Required extends Columns, Optional extends Columns> {
  /** The file and line, for messages. */
  place: string;
  line: number;
  row: Values<Required> & Partial<Values<Optional>>;
}

const neededHeadings = ({ required, requiredHeadings = [] }: TableForm<Columns, Columns>): string[] => [
  ...Object.keys(required),
  ...requiredHeadings,
];

function readCell(place: string, name: string, column: Column<unknown>, cell: string): unknown {
  const value = column.parse(cell);
  if (value !== undefined) return value;
  const advice = column.advice?.(cell);
  throw badInput(`${place}: ${name} must be ${column.expects}, not "${cell}".${advice ? ` ${advice}` : ''}`);
}

/** The rows of a sheet that has been read already, as when its header decides which form it has. */
export function typedRows<Required extends Columns, Optional extends Columns>(
  sheet: Sheet,
  form: TableForm<Required, Optional>,
  onNote?: OnNote,
): TypedRow<Required, Optional>[] {
  const { path, header } = sheet;
  const missing = neededHeadings(form).filter((name) => !header.names.includes(name));
  if (missing.length > 0) throw lacksColumns(`${path}:${header.line}`, missing, neededHeadings(form));
  const columns = Object.entries<Column<unknown>>({ ...form.required, ...form.optional }).map(([name, column]) => {
    const position = header.names.indexOf(name);
    const cells = (): string[] => sheet.rows.flatMap(({ values }) => values.get(position) ?? []);
    return { name, position, column: column.given?.(cells()) ?? column };
  });
  checkUnknownColumns(sheet, [...columns.map(({ name }) => name), ...(form.ours ?? [])], form.optional, onNote);

  return sheet.rows.map(({ line, values }) => {
    const place = `${path}:${line}`;
    const entries = columns.map(({ name, column, position }) => {
      const cell = values.get(position);
      if (cell !== undefined) return [name, readCell(place, name, column, cell)];
      if (name in form.required) throw badInput(`${place}: ${name} is empty.`);
      return [name, undefined];
    });
    return { place, line, row: Object.fromEntries(entries) };
  });
}

export function readTypedTable<Required extends Columns, Optional extends Columns>(
  path: string,
  form: TableForm<Required, Optional>,
  onNote?: OnNote,
): TypedRow<Required, Optional>[] {
  const required = neededHeadings(form);
  const optional = Object.keys(form.optional).filter((name) => !required.includes(name));
  return typedRows(readSpreadsheet(path, { required, optional }), form, onNote);
}
