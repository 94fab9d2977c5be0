import { readSpreadsheet } from '../../base/csv/spreadsheet.js';
import { badInput } from '../../base/failure.js';
import type { Kind } from '../../settings/kinds.js';

export type Columns = Record<string, Kind<unknown>>;
export type Values<Kinds extends Columns> = {
  [Name in keyof Kinds]: Kinds[Name] extends Kind<infer Value> ? Value : never;
};

/** The rows of a table that a person keeps, each with its place, and each cell read as its column's kind. */
export function readTypedTable<Required extends Columns, Optional extends Columns>(
  path: string,
  required: Required,
  optional: Optional,
): { place: string; row: Values<Required> & Partial<Values<Optional>> }[] {
  const rows = readSpreadsheet(path, { required: Object.keys(required), optional: Object.keys(optional) });
  return rows.map(({ place, cells }) => {
    const values = Object.entries({ ...required, ...optional }).map(([column, kind]) => {
      const cell = cells[column];
      const value = cell === undefined ? undefined : kind.parse(cell);
      if (cell === undefined && column in required) throw badInput(`${place}: ${column} is empty.`);
      if (cell !== undefined && value === undefined)
        throw badInput(`${place}: ${column} must be ${kind.expects}, not "${cell}".`);
      return [column, value];
    });
    return { place, row: Object.fromEntries(values) };
  });
}
