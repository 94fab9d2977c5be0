// Reads a user's table of limits for the checks before publishing. Each row replaces that of its kind of day.
import { badInput } from '../../base/failure.js';
import { oneOf, wholeNumber } from '../../settings/kinds.js';
import type { Column } from './column.js';
import { readTypedTable } from './typed-table.js';
import type { OnNote } from './unknown-columns.js';

const DAYS = ['published', 'ordinary', 'unsettled', 'new_season', 'summer', 'holiday', 'closed'] as const;

/** `30%`, or `0.3` as `rutefly sql` writes it. A bare `30` could be either, and is refused. */
const share: Column<number> = {
  parse(cell: string): number | undefined {
    const [, number, percent] = /^(\d*[.,]?\d+)\s*(%?)$/.exec(cell) ?? [];
    const value = Number(number?.replace(',', '.'));
    if (percent) return value / 100;
    return value <= 2 ? value : undefined;
  },
  expects: 'a share, such as 30% or 0.3, or empty for no limit',
};

const SHARES = { network: share, large: share, small: share, route: share, new: share, retimed: share };

export type Limits = { day: string; handful?: number } & Partial<Record<keyof typeof SHARES, number>>;

export function readLimits(path: string, onNote?: OnNote): Limits[] {
  const form = {
    required: { day: oneOf(...DAYS) },
    optional: { ...SHARES, handful: wholeNumber(0, 1_000_000) },
    // An empty cell means no limit, so a column that is left out must not pass for one.
    requiredHeadings: Object.keys(SHARES),
  };
  const rows = readTypedTable(path, form, onNote);
  for (const { place, row } of rows) {
    const first = rows.find((other) => other.row.day === row.day);
    if (first?.row !== row)
      throw badInput(`${place}: the day ${row.day} already has its row on line ${first?.line}. Keep one.`);
  }
  return rows.map(({ row }) => row);
}
